// The length of a JSON header, the header, and the tensors' bytes.

#include "weights/containers.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Container> readSafetensors(std::string_view bytes)
{
    constexpr quint64 longestHeader = 16 << 20;
    const auto length = qFromLittleEndian<quint64>(bytes.data());
    bytes.remove_prefix(8);
    const QJsonDocument header = length > std::min<quint64>(bytes.size(), longestHeader)
        ? QJsonDocument()
        : QJsonDocument::fromJson(QByteArrayView(bytes.substr(0, length)).toByteArray());
    if (!header.isObject())
        return failure("its list of tensors is damaged or cut short");
    bytes.remove_prefix(length);

    const QMap<QString, NumberType> types{{u"F32"_s, NumberType::single},
                                          {u"F16"_s, NumberType::half},
                                          {u"BF16"_s, NumberType::brainFloat},
                                          {u"F64"_s, NumberType::twofold}};
    Container container;
    std::map<std::string, std::string_view> storages;
    const QJsonObject entries = header.object();
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        const QJsonValue description = entry.value();
        const QJsonArray sizes = description[u"shape"].toArray();
        const std::string name = entry.key().toStdString();
        StoredTensor& tensor = container.tensors[name] = {types.value(description[u"dtype"].toString()), name};
        for (qsizetype axis = 0; axis < std::min<qsizetype>(sizes.size(), mostDimensions); ++axis)
            tensor.shape.push_back(sizes[axis].toInteger());
        const auto begin = static_cast<std::size_t>(description[u"data_offsets"][0].toInteger(-1));
        const auto end = static_cast<std::size_t>(description[u"data_offsets"][1].toInteger(-1));
        storages[name] = begin <= end && end <= bytes.size() ? bytes.substr(begin, end - begin) : std::string_view();
    }
    container.bytesOf = [storages](const std::string& name) { return storages.at(name); };
    return container;
}

} // namespace uproar
