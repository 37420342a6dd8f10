// DmSegMobileReply. Segments that are joined byte by byte are still one such message.

#include "chat/fields.h"
#include "chat/readers.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/unknown_field_set.h>

namespace uproar {
namespace {

using google::protobuf::UnknownField;

constexpr std::uint32_t elementTag = 0x0A;

/// A DanmakuElem, from which zero values are left out.
struct Danmaku {
    std::int32_t milliseconds = 0;
    std::uint64_t mode = 0;
    Comment comment{.colour = 0};
};

std::optional<Danmaku> danmakuIn(const std::string& bytes)
{
    enum { progress = 2, mode = 3, colour = 5, senderHash = 6, content = 7 };
    google::protobuf::UnknownFieldSet fields;
    if (!fields.ParseFromString(bytes))
        return std::nullopt;
    Danmaku danmaku;
    for (int index = 0; index < fields.field_count(); ++index) {
        const UnknownField& field = fields.field(index);
        const bool isNumber = field.type() == UnknownField::TYPE_VARINT;
        const bool isText = field.type() == UnknownField::TYPE_LENGTH_DELIMITED;
        if (isNumber && field.number() == progress)
            danmaku.milliseconds = static_cast<std::int32_t>(field.varint());
        else if (isNumber && field.number() == mode)
            danmaku.mode = field.varint();
        else if (isNumber && field.number() == colour)
            danmaku.comment.colour = parseColour(std::to_string(field.varint()));
        else if (isText && field.number() == senderHash)
            danmaku.comment.sender = field.length_delimited();
        else if (isText && field.number() == content)
            danmaku.comment.text = field.length_delimited();
    }
    return danmaku;
}

/// Hands over each element until told to stop. Returns whether the bytes were whole up to there.
bool walkElements(const QByteArray& bytes, const std::function<bool(const std::string&)>& onElement)
{
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.constData()),
                                                 static_cast<int>(bytes.size()));
    std::string value;
    while (input.CurrentPosition() < bytes.size()) {
        const std::uint32_t tag = input.ReadTag();
        const bool hasLength = tag % 8 == 2; // the reply's other fields are numbers
        int number = 0;
        if (tag < 8 || (!hasLength && tag % 8 != 0) || !input.ReadVarintSizeAsInt(&number))
            return false;
        if (hasLength && (number > bytes.size() - input.CurrentPosition() || !input.ReadString(&value, number)))
            return false;
        if (tag == elementTag && !onElement(value))
            break;
    }
    return true;
}

} // namespace

bool startsWithSegment(const std::string& path)
{
    Result<ByteFile> file = ByteFile::open(path);
    const QByteArray opening = file ? file->read(16'384) : QByteArray();
    std::optional<Danmaku> first;
    if (opening.startsWith(char{elementTag}))
        walkElements(opening, [&](const std::string& element) { return first = danmakuIn(element), false; });
    return first && first->mode > 0 && first->mode < 16;
}

Result<> readBilibiliProtobuf(const Reading& /*reading*/, ChatBuilder& chat)
{
    UPROAR_TRY(file, ByteFile::open(chat.path()));
    QByteArray bytes;
    for (QByteArray piece; !(piece = file.read()).isEmpty(); bytes += piece)
        UPROAR_CHECK(file.checkSize(ByteFile::mostMegabytesHeld));

    const bool isWhole = walkElements(bytes, [&](const std::string& element) {
        std::optional<Danmaku> danmaku = danmakuIn(element);
        if (!danmaku) {
            chat.skipUnreadable();
        } else if (const auto placement = placementOfMode(std::to_string(danmaku->mode))) {
            danmaku->comment.placement = *placement;
            chat.add(danmaku->milliseconds / 1e3, std::move(danmaku->comment));
        }
        return !chat.mustStop();
    });
    if (!isWhole || file.isCut())
        chat.warn(message("%1 is cut short or damaged. The comments before that were kept", chat.path()));
    return {};
}

} // namespace uproar
