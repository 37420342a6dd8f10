// What torch.save writes: a pickle whose tensors refer to storages that lie beside it.

#include "weights/containers.h"
#include "weights/pickle.h"

#include <QtEndian>
#include <zip.h>

#include <memory>
#include <optional>

namespace uproar {
namespace {

using Kind = Pickled::Kind;

constexpr std::size_t longestName = 1024;
constexpr zip_uint64_t largestEntry = 256 << 20; // twice the whole of I3D

struct StorageClass {
    NumberType type;
    std::size_t bytes;
};

const std::map<std::string_view, StorageClass> storageClasses{
    {"FloatStorage", {NumberType::single, 4}},   {"HalfStorage", {NumberType::half, 2}},
    {"DoubleStorage", {NumberType::twofold, 8}}, {"BFloat16Storage", {NumberType::brainFloat, 2}},
    {"LongStorage", {NumberType::other, 8}},     {"IntStorage", {NumberType::other, 4}},
    {"ShortStorage", {NumberType::other, 2}},    {"ByteStorage", {NumberType::other, 1}},
    {"CharStorage", {NumberType::other, 1}},     {"BoolStorage", {NumberType::other, 1}}};

/// A place in a pickle. Going where there is nothing gives the placeholder at place 0.
struct Cursor {
    const Pickle& pickle;
    int place;

    const Pickled* operator->() const { return &pickle.values[place]; }
    Cursor operator[](std::size_t index) const
    {
        return {pickle, index < (*this)->items.size() ? (*this)->items[index] : 0};
    }
    [[nodiscard]] bool isCallOf(std::string_view name) const
    {
        return (*this)->kind == Kind::call && (*this)->text.starts_with(name);
    }
    [[nodiscard]] TensorShape numbers() const
    {
        TensorShape numbers(std::min((*this)->items.size(), mostDimensions));
        for (std::size_t index = 0; index < numbers.size(); ++index)
            numbers[index] = (*this)[index]->number;
        return numbers;
    }
};

/// A storage's id is ("storage", class, key, device, size). The device is of no account.
std::optional<StoredTensor> tensorAt(Cursor value)
{
    const Cursor call = value.isCallOf("_rebuild_parameter") ? value[0][0] : value;
    const Cursor arguments = call[0];
    const Cursor id = arguments[0][0];
    if (!call.isCallOf("_rebuild_tensor") || arguments[0]->kind != Kind::reference || id[2]->text.size() > longestName)
        return std::nullopt;
    const auto known = storageClasses.find(id[1]->text);
    return StoredTensor{known == storageClasses.end() ? NumberType::other : known->second.type,
                        std::string(id[2]->text), arguments[1]->number, arguments[2].numbers(), arguments[3].numbers()};
}

/// The state is the first of the largest dictionaries of tensors, whatever a trainer has wrapped it in.
Result<std::map<std::string, StoredTensor>> stateIn(const Pickle& pickle)
{
    constexpr std::size_t mostTensors = 20'000;
    std::map<std::string, StoredTensor> largest;
    for (const Pickled& value : pickle.values) {
        std::map<std::string, StoredTensor> tensors;
        for (const auto& [key, place] : value.entries) {
            const Pickled& name = pickle.values[key];
            if (name.kind != Kind::text || name.text.size() > longestName || value.entries.size() > mostTensors)
                continue;
            if (std::optional<StoredTensor> tensor = tensorAt({pickle, place}))
                tensors.emplace(name.text, std::move(*tensor));
        }
        if (tensors.size() > largest.size())
            largest = std::move(tensors);
    }
    if (largest.empty())
        return failure("it holds no state_dict. A whole pickled or scripted model is not read, as that takes its code");
    return largest;
}

class Archive {
public:
    explicit Archive(std::string_view bytes)
    {
        zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
        m_zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (!m_zip)
            zip_source_free(source);
    }

    /// That of the entry with this name, in whichever folder. Empty if there is none.
    [[nodiscard]] std::string pathOf(const char* name) const
    {
        const zip_int64_t index = m_zip ? zip_name_locate(m_zip.get(), name, ZIP_FL_NODIR) : -1;
        const char* path = index < 0 ? nullptr : zip_get_name(m_zip.get(), index, 0);
        return path == nullptr ? "" : path;
    }

    /// The last one is kept, as many tensors may share a storage.
    std::string_view read(const std::string& path)
    {
        if (std::exchange(m_path, path) == path)
            return m_bytes;
        m_bytes.clear();
        zip_stat_t entry;
        if (zip_stat(m_zip.get(), path.c_str(), 0, &entry) != 0 || entry.size > largestEntry)
            return m_bytes;
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(m_zip.get(), entry.index, 0),
                                                                      zip_fclose);
        m_bytes.resize(entry.size);
        char beyond = 0; // reading past the end checks the CRC
        if (!file || !std::cmp_equal(zip_fread(file.get(), m_bytes.data(), entry.size), entry.size)
            || zip_fread(file.get(), &beyond, 1) != 0)
            m_bytes.clear();
        return m_bytes;
    }

private:
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_zip{nullptr, zip_discard};
    std::string m_path;
    std::string m_bytes;
};

} // namespace

Result<Container> readTorchZip(std::string_view bytes)
{
    const auto archive = std::make_shared<Archive>(bytes);
    const std::string list = archive->pathOf("data.pkl");
    if (list.empty())
        return failure("it is cut short, or is an archive of something else");
    const std::string folder = list.substr(0, list.rfind('/') + 1);
    if (archive->read(folder + "byteorder") == "big")
        return failure("it was saved on a big-endian machine");
    std::string_view pickled = archive->read(list);
    if (!pickled.empty() && !pickled.starts_with('\x80'))
        return failure("it was saved with a pickle protocol below 2, which is not read");
    UPROAR_TRY(tensors, readPickle(pickled).and_then(stateIn));
    return Container{std::move(tensors), [=](const std::string& key) { return archive->read(folder + "data/" + key); }};
}

Result<Container> readLegacyTorch(std::string_view bytes)
{
    for (int skipped = 0; skipped < 3; ++skipped) // a magic number, a version and facts about the machine
        UPROAR_CHECK(readPickle(bytes));
    UPROAR_TRY(object, readPickle(bytes));
    UPROAR_TRY(tensors, stateIn(object));
    UPROAR_TRY(keys, readPickle(bytes));

    std::map<std::string_view, std::size_t> widths;
    for (int place = 0; place < std::ssize(object.values); ++place) {
        const Cursor id = Cursor{object, place}[0];
        if (object.values[place].kind == Kind::reference && id[2]->text.size() <= longestName
            && storageClasses.contains(id[1]->text))
            widths[id[2]->text] = storageClasses.at(id[1]->text).bytes;
    }
    std::map<std::string_view, std::string_view> storages; // each follows its count of values
    for (const int place : keys.values[keys.root].items) {
        const auto width = widths.find(keys.values[place].text);
        if (width == widths.end() || bytes.size() < 8)
            break;
        const auto count = qFromLittleEndian<quint64>(bytes.data());
        if (count > (bytes.size() - 8) / width->second)
            break;
        storages[width->first] = bytes.substr(8, count * width->second);
        bytes.remove_prefix(8 + (count * width->second));
    }
    return Container{std::move(tensors), [storages](const std::string& key) {
                         return storages.contains(key) ? storages.at(key) : std::string_view();
                     }};
}

} // namespace uproar
