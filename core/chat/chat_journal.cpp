#include "chat/chat_journal.h"

#include "chat/readers.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <format>

namespace uproar {
namespace {

using Writer = rapidjson::Writer<rapidjson::StringBuffer>;

void put(Writer& writer, const char* key, std::string_view text)
{
    writer.Key(key);
    writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

/// The prefix keeps an author's id from being taken for one of Twitch's, which are numbers.
void putKey(Writer& writer, const char* name, std::uint64_t key)
{
    if (key != 0)
        put(writer, name, std::format("x{:x}", key));
}

void putAuthor(Writer& writer, std::string_view name, std::uint64_t key)
{
    writer.Key("author");
    writer.StartObject();
    put(writer, "name", name);
    putKey(writer, "id", key);
    writer.EndObject();
}

void describe(Writer& writer, const Removal& removal)
{
    put(writer, "message_type", removal.authorKey != 0 ? "ban_user" : "deleted_message");
    putKey(writer, "target_message_id", removal.messageKey);
    putAuthor(writer, {}, removal.authorKey);
}

void describe(Writer& writer, const Comment& comment)
{
    put(writer, "message", comment.text);
    putAuthor(writer, comment.sender, comment.authorKey);
    put(writer, "message_type", "text_message");
    putKey(writer, "message_id", comment.messageKey);
    if (comment.exclusion == Exclusion::sharedChat)
        put(writer, "source_room_id", "partner");
    if (comment.colour != white)
        put(writer, "colour", std::format("#{:06x}", comment.colour));
    if (comment.placement != Placement::scrolling)
        put(writer, "placement", comment.placement == Placement::top ? "top" : "bottom");
}

void describe(Writer& writer, const Event& event)
{
    constexpr std::array types{"paid_message", "gift", "notice", "raid"};
    put(writer, "message", event.text);
    putAuthor(writer, event.sender, 0);
    put(writer, "message_type", types[std::to_underlying(event.kind)]);
    if (event.amount > 0) {
        writer.Key("money");
        writer.StartObject();
        writer.Key("amount");
        writer.Double(event.amount);
        put(writer, "currency", event.currency);
        writer.EndObject();
    }
}

/// Writes those from `next` on that lie before `end`.
void writeUntil(MediaTime end, const auto& items, std::size_t& next, rapidjson::StringBuffer& lines)
{
    for (; next < items.size() && items[next].time < end; ++next) {
        Writer writer(lines);
        writer.StartObject();
        writer.Key("time_in_seconds");
        writer.Double(toSeconds(items[next].time));
        describe(writer, items[next]);
        writer.EndObject();
        lines.Put('\n');
    }
}

void keepWithin(TimeSpan span, Chat& chat)
{
    const auto isOutside = [span](const auto& item) { return !span.contains(item.time); };
    std::erase_if(chat.comments, isOutside);
    std::erase_if(chat.events, isOutside);
    std::erase_if(chat.removals, isOutside);
}

} // namespace

ChatJournal::ChatJournal(std::string path)
    : m_path(std::move(path))
    , m_file(m_path, std::ios::binary)
{
}

void ChatJournal::add(Chat chat)
{
    keepWithin({{}, longestRecording}, chat);
    const std::scoped_lock lock(m_mutex);
    m_endFinder.add(chat.comments);
    m_extent.end = m_endFinder.findEnd();
    for (const Comment& comment : chat.comments) {
        m_extent.late += secondOf(comment.time) < m_extent.seconds ? 1 : 0;
        m_rate.resize(std::max(m_rate.size(), static_cast<std::size_t>(secondOf(comment.time)) + 1));
        ++m_rate[secondOf(comment.time)];
    }

    m_waiting.append(std::move(chat));
}

Result<> ChatJournal::settle(MediaTime time)
{
    const int seconds = secondOf(std::min<MediaTime>(time, longestRecording));
    if (seconds < std::ssize(m_offsets))
        return {};
    m_waiting.sort();
    rapidjson::StringBuffer lines;
    std::vector<std::int64_t> offsets;
    std::size_t comments = 0;
    std::size_t events = 0;
    std::size_t removals = 0;
    for (std::chrono::seconds end(m_offsets.size()); end.count() <= seconds; ++end) {
        writeUntil(end, m_waiting.comments, comments, lines);
        writeUntil(end, m_waiting.events, events, lines);
        writeUntil(end, m_waiting.removals, removals, lines);
        offsets.push_back(m_offsets.back() + static_cast<std::int64_t>(lines.GetSize()));
    }
    keepWithin({std::chrono::seconds(seconds), longestRecording}, m_waiting);
    if (!m_file.write(lines.GetString(), static_cast<std::streamsize>(lines.GetSize())).flush())
        return failure("Could not save %1: %2", m_path, qt_error_string().toStdString());
    const std::scoped_lock lock(m_mutex);
    m_offsets.append_range(offsets);
    m_extent.seconds = seconds;
    return {};
}

Result<> ChatJournal::close()
{
    m_waiting.sort();
    const auto findLastTime = [](const auto& items) { return items.empty() ? MediaTime{} : items.back().time; };
    const std::chrono::seconds settled(m_offsets.size() - 1);
    const MediaTime lastEvent = findLastTime(m_waiting.events);
    Result<> written
        = settle(std::max<MediaTime>({m_waiting.end(), lastEvent, findLastTime(m_waiting.removals), settled})
                 + std::chrono::seconds(1));
    const std::scoped_lock lock(m_mutex);
    // Stray comments are in the file, but add no seconds to the stream.
    m_extent.seconds
        = std::min(m_extent.seconds, secondOf(std::max<MediaTime>({m_extent.end, lastEvent, settled})) + 1);
    m_extent.isClosed = true;
    return written;
}

void ChatJournal::addGap(TimeSpan gap)
{
    const std::scoped_lock lock(m_mutex);
    m_extent.gaps.push_back(gap);
}

ChatJournal::Extent ChatJournal::extent() const
{
    const std::scoped_lock lock(m_mutex);
    return m_extent;
}

Curve ChatJournal::rate() const
{
    const std::scoped_lock lock(m_mutex);
    return {std::from_range, m_rate | std::views::take(secondsIn(m_extent.end))};
}

Result<Chat> ChatJournal::read(int first, int end) const
{
    std::unique_lock lock(m_mutex);
    const std::int64_t from = m_offsets[std::clamp(first, 0, m_extent.seconds)];
    const std::int64_t length = m_offsets[std::clamp(end, 0, m_extent.seconds)] - from;
    lock.unlock();
    if (length <= 0)
        return Chat();
    UPROAR_TRY(file, openForReading(m_path));
    file->seek(from);
    UPROAR_TRY(text, TextFile::of(file->read(length), m_path));
    ChatBuilder builder(text.bytes(), "chatdl-json", {});
    UPROAR_CHECK(readDownloaderJson({text, {}, {}}, builder));
    UPROAR_TRY(chat, builder.finish());
    keepWithin({std::chrono::seconds(first), std::chrono::seconds(end)}, chat);
    return std::move(chat);
}

} // namespace uproar
