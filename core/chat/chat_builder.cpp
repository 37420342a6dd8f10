#include "chat/chat_builder.h"

#include "base/piles.h"
#include "chat/placeholder_senders.h"

#include <QString>

#include <utility>

namespace uproar {
namespace {

constexpr std::size_t mostItems = 3'000'000;
constexpr std::size_t mostTextMegabytes = 256;
constexpr qsizetype longestText = 2000;

/// Drops control characters and the white space around the text. Returns whether it was also too long, and was cut.
bool clean(std::string& text)
{
    const auto isPlain = [](char byte) { return byte >= ' ' && byte <= '~'; };
    if (std::ssize(text) <= longestText && !text.starts_with(' ') && !text.ends_with(' ')
        && std::ranges::all_of(text, isPlain))
        return false;
    QString wide = QString::fromStdString(text).replace(u'\t', u' ');
    wide.removeIf([](QChar unit) { return unit.category() == QChar::Other_Control && unit != u'\n'; });
    wide = std::move(wide).trimmed();
    const bool tooLong = wide.size() > longestText;
    if (tooLong)
        wide.truncate(longestText - (wide[longestText].isLowSurrogate() ? 1 : 0));
    text = wide.toStdString();
    return tooLong;
}

} // namespace

std::uint64_t hashId(std::string_view id)
{
    return id.empty() ? 0 : qHash(QByteArrayView(id), 0);
}

std::optional<WallTime> wallTimeAt(double unixSeconds)
{
    constexpr double year2200 = 7'258'118'400;
    return unixSeconds >= earliestDate && unixSeconds < year2200 ? std::optional(WallTime(fromSeconds(unixSeconds)))
                                                                 : std::nullopt;
}

ChatBuilder::ChatBuilder(const ByteFile& file, std::string format, Job job, const SeenItems* earlier)
    : m_file(file)
    , m_job(std::move(job))
    , m_chat{.format = std::move(format)}
    , m_earlier(earlier)
{
}

bool ChatBuilder::accept(std::optional<double> seconds, MediaTime& time)
{
    if (!seconds || (!isWithinLimit(*seconds) && !wallTimeAt(*seconds))) {
        ++(seconds ? m_outOfRange : m_unreadable);
        return false;
    }
    if ((m_chat.comments.size() + m_chat.events.size()) % 16'384 == 0)
        m_job.report(message("Reading the chat"), m_file.progress());
    time = fromSeconds(*seconds);
    return true;
}

void ChatBuilder::add(std::optional<double> seconds, Comment comment)
{
    m_shortened += clean(comment.text) ? 1 : 0;
    clean(comment.sender);
    if (isPlaceholderName(comment.sender))
        comment.sender.clear();
    if (comment.text.empty() || !accept(seconds, comment.time))
        return;
    m_textBytes += comment.text.size() + comment.sender.size();
    m_chat.comments.push_back(std::move(comment));
}

void ChatBuilder::add(std::optional<double> seconds, Event event)
{
    clean(event.text);
    clean(event.sender);
    clean(event.currency);
    if (!accept(seconds, event.time))
        return;
    m_textBytes += event.text.size() + event.sender.size() + event.currency.size();
    m_chat.events.push_back(std::move(event));
}

void ChatBuilder::add(std::optional<double> seconds, Removal removal)
{
    if (seconds && (isWithinLimit(*seconds) || wallTimeAt(*seconds)))
        removal.time = fromSeconds(*seconds);
    else if (!m_chat.comments.empty())
        removal.time = m_chat.comments.back().time;
    if ((removal.messageKey != 0 || removal.authorKey != 0) && m_chat.removals.size() < mostItems)
        m_chat.removals.push_back(removal);
}

bool ChatBuilder::isRepeat(std::string_view id, std::optional<double> seconds, std::string_view text)
{
    const qsizetype before = m_seen.size();
    if (id.empty() || std::cmp_greater(before, 2 * mostItems))
        return false;
    const std::size_t hash = qHashMulti(0, QByteArrayView(id), seconds.value_or(0), QByteArrayView(text));
    m_seen.insert(hash);
    return m_seen.size() == before || (m_earlier != nullptr && m_earlier->contains(hash));
}

void ChatBuilder::warnOfCut()
{
    if (!std::exchange(m_isCut, true) && m_earlier == nullptr) // a piece always is
        warn(message("%1 is cut short. Every complete comment was kept", path()));
}

void ChatBuilder::warnOfCap(std::size_t kept)
{
    if (m_earlier == nullptr)
        warn(
            message("%1 is a capped export: the site has kept %2 comments of more, so its rates are not the audience's",
                    path(), kept));
}

void ChatBuilder::warn(Message warning)
{
    m_chat.warnings.push_back(std::move(warning));
}

bool ChatBuilder::mustStop() const
{
    return m_job.isCancelled() || m_chat.comments.size() + m_chat.events.size() > mostItems
        || m_textBytes > mostTextMegabytes << 20;
}

/// The items must be sorted.
MediaTime ChatBuilder::settleZero()
{
    ChatOrigin& origin = m_chat.origin;
    const auto firstNearMiddle = [](const auto& items) {
        const MediaTime earliest = items[items.size() / 2].time - (longestRecording / 2);
        return std::ranges::find_if(items, [=](const auto& item) { return item.time >= earliest; })->time;
    };
    MediaTime first{};
    if (!m_chat.comments.empty() || !m_chat.events.empty())
        first = m_chat.comments.empty() ? firstNearMiddle(m_chat.events) : firstNearMiddle(m_chat.comments);
    if (first <= longestRecording)
        return origin.trimmedTo ? origin.trimmedTo->begin : MediaTime{};
    if (!origin.zero || std::chrono::abs(WallTime(first) - *origin.zero) > longestRecording / 2)
        origin.zero = WallTime(first);
    origin.isWallClock = true;
    return origin.zero->time_since_epoch();
}

void ChatBuilder::warnOfLosses()
{
    if (m_unreadable > 0)
        warn(message("%1: entries skipped because they could not be read: %2", path(), m_unreadable));
    if (m_outOfRange > 0)
        warn(message("%1: entries skipped because their time is beyond %2 hours: %3", path(), longestRecording.count(),
                     m_outOfRange));
    if (m_shortened > 0)
        warn(message("%1: comments shortened to %2 characters: %3", path(), longestText, m_shortened));
    const auto isOnMinute
        = [](const Comment& comment) { return comment.time % std::chrono::minutes(1) == MediaTime{}; };
    if (m_chat.comments.size() >= 20 && std::ranges::all_of(m_chat.comments, isOnMinute))
        warn(message("%1 has times without seconds, which are too coarse to find moments in", path()));
    if (const auto piles = pilesIn(m_chat.comments); !piles.empty()) {
        const auto largest = std::ranges::max(piles, {}, std::ranges::size);
        warn(message("%1 has comments piled on one instant, as a backlog is. They are shown, but not scored. Piles: "
                     "%2; the largest is at %3",
                     path(), piles.size(), clockText(largest.front().time)));
    }
}

Result<Chat> ChatBuilder::finish()
{
    if (m_job.isCancelled())
        return cancelled();
    if (mustStop())
        return failure("%1 is over the limit of %2 comments or %3 MB of text", path(), mostItems, mostTextMegabytes);
    m_chat.sort();
    m_chat.shift(-settleZero());
    const auto dropOutOfRange = [this](auto& items) {
        m_outOfRange
            += std::erase_if(items, [](const auto& item) { return std::chrono::abs(item.time) > longestRecording; });
    };
    dropOutOfRange(m_chat.comments);
    dropOutOfRange(m_chat.events);
    for (Comment& comment : m_chat.comments) {
        if (m_placeholderSenders.contains(comment.sender))
            comment.sender.clear();
    }

    if (m_chat.comments.empty() && m_chat.events.empty() && m_unreadable + m_outOfRange > 0)
        return failure("%1: no comment has a time that can be read. It must have seconds, and be an offset of at most "
                       "%2 hours or a date with its year first, such as 2024-01-05 20:00:01",
                       path(), longestRecording.count());
    warnOfLosses();
    return std::move(m_chat);
}

} // namespace uproar
