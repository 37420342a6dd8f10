#include "weights/checkpoint.h"

#include "table/text_file.h"
#include "weights/containers.h"

#include <QFloat16>
#include <QtEndian>

#include <cmath>

namespace uproar {
namespace {

Result<Container> containerIn(std::string_view bytes)
{
    if (bytes.starts_with("PK\3\4"))
        return readTorchZip(bytes);
    if (bytes.size() > 8 && bytes[8] == '{')
        return readSafetensors(bytes);
    if (bytes.starts_with('\x80') && bytes.substr(0, 32).contains("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20"))
        return readLegacyTorch(bytes);
    if (bytes.starts_with("version https://git-lfs"))
        return failure("it is a Git LFS pointer, and not the file that it stands for");
    return failure("it is neither a PyTorch checkpoint nor a safetensors file");
}

Message textOf(const TensorShape& shape)
{
    std::string text;
    for (const std::int64_t size : shape)
        text += (text.empty() ? "" : " x ") + std::to_string(size);
    return text.empty() ? message("a single number") : toArgument(text);
}

/// Empty if any value would lie outside `bytes`.
template <class Stored>
std::vector<float> gather(const StoredTensor& tensor, std::string_view bytes, auto toFloat)
{
    const auto available = static_cast<std::int64_t>(bytes.size() / sizeof(Stored));
    const auto isInside = [available](std::int64_t place) { return place >= 0 && place < available; };
    if (!isInside(tensor.offset) || (!tensor.strides.empty() && tensor.strides.size() != tensor.shape.size()))
        return {};
    std::vector<std::int64_t> places{tensor.offset};
    for (std::size_t axis = tensor.shape.size(); axis-- > 0;) {
        const std::size_t inner = places.size();
        const std::int64_t stride = tensor.strides.empty() ? std::ssize(places) : tensor.strides[axis];
        if (tensor.shape[axis] > 1 && !isInside(stride))
            return {};
        places.resize(inner * tensor.shape[axis]);
        for (std::size_t index = inner; index < places.size(); ++index)
            places[index] = places[index - inner] + stride;
    }
    if (!isInside(places.back()))
        return {};
    std::vector<float> values(places.size());
    for (std::size_t index = 0; index < places.size(); ++index)
        values[index] = toFloat(qFromLittleEndian<Stored>(bytes.data() + (places[index] * sizeof(Stored))));
    return values;
}

std::vector<float> valuesOf(const StoredTensor& tensor, std::string_view bytes)
{
    if (tensor.type == NumberType::half)
        return gather<quint16>(tensor, bytes, [](quint16 bits) { return float{std::bit_cast<qfloat16>(bits)}; });
    if (tensor.type == NumberType::brainFloat)
        return gather<quint16>(tensor, bytes, [](quint32 bits) { return std::bit_cast<float>(bits << 16); });
    if (tensor.type == NumberType::twofold)
        return gather<double>(tensor, bytes, [](double value) { return static_cast<float>(value); });
    return gather<float>(tensor, bytes, std::identity());
}

} // namespace

struct Checkpoint::State {
    std::string name;
    std::unique_ptr<QFile> file; // holds the mapping
    Container container;
};

Result<Checkpoint> Checkpoint::open(const std::string& path, const std::string& shownName)
{
    const std::string& name = shownName.empty() ? path : shownName;
    UPROAR_TRY(file, openForReading(path));
    if (file->size() > largestFile)
        return failure("%1 is larger than 1 GB, which no checkpoint of these networks is", name);
    const uchar* bytes = file->map(0, file->size());
    if (bytes == nullptr)
        return failure("Could not read %1: %2", name, file->errorString().toStdString());
    Result<Container> container
        = containerIn({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(file->size())});
    if (!container)
        return failure("%1 cannot be read as weights: %2", name, container.error().message);
    Checkpoint checkpoint;
    checkpoint.m_state = std::make_shared<State>(name, std::move(file), std::move(*container));
    return checkpoint;
}

std::optional<std::string> Checkpoint::prefixOf(std::string_view key) const
{
    std::optional<std::string> shortest;
    for (const auto& [name, tensor] : m_state->container.tensors) {
        if (name.ends_with(key) && (!shortest || name.size() < shortest->size() + key.size()))
            shortest = name.substr(0, name.size() - key.size());
    }
    return shortest;
}

Result<std::vector<float>> Checkpoint::read(const std::string& key, const TensorShape& shape) const
{
    const auto& [name, file, container] = *m_state;
    const auto found = container.tensors.find(key);
    if (found == container.tensors.end())
        return failure("%1 lacks the tensor \"%2\"", name, key);
    const StoredTensor& tensor = found->second;
    if (tensor.shape != shape)
        return failure("%1: the tensor \"%2\" is %3, but must be %4", name, key, textOf(tensor.shape), textOf(shape));
    if (tensor.type == NumberType::other)
        return failure("%1: the tensor \"%2\" is not of 16, 32 or 64-bit floating-point numbers", name, key);
    std::vector<float> values = valuesOf(tensor, container.bytesOf(tensor.storage));
    if (values.empty())
        return failure("%1 is damaged or cut short, at the tensor \"%2\"", name, key);
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        return failure("%1: the tensor \"%2\" holds numbers that are not finite", name, key);
    return values;
}

} // namespace uproar
