#pragma once

#include "base/comment.h"
#include "base/job.h"
#include "table/byte_file.h"

#include <QSet>

#include <set>
#include <utility>

namespace uproar {

/// The latest items of a chat that is read piece by piece, as `ChatBuilder::isRepeat` knows them.
class SeenItems {
public:
    [[nodiscard]] bool contains(std::size_t hash) const { return m_newer.contains(hash) || m_older.contains(hash); }
    void add(const QSet<std::size_t>& hashes)
    {
        if (m_newer.unite(hashes).size() > 20'000)
            m_older = std::exchange(m_newer, {});
    }

private:
    QSet<std::size_t> m_newer;
    QSet<std::size_t> m_older;
};

/// What every reader does with what it finds: cleans the text, applies the limits, counts the skipped and sorts.
class ChatBuilder {
public:
    /// `file` tells the progress. It and `earlier` must outlive the builder.
    ChatBuilder(const ByteFile& file, std::string format, Job job, const SeenItems* earlier = nullptr);

    /// `seconds` is empty where the file's time could not be read. It replaces the item's own time. It is an offset, or
    /// else Unix time: a chat in which that prevails counts from its first comment.
    void add(std::optional<double> seconds, Comment comment);
    void add(std::optional<double> seconds, Event event);
    /// Where `seconds` is empty, the removal takes the time of the last comment.
    void add(std::optional<double> seconds, Removal removal);
    /// Declares that `sender` stands for many viewers. `finish` makes the sender of all its comments unknown.
    void addPlaceholderSender(std::string sender) { m_placeholderSenders.insert(std::move(sender)); }
    /// Whether an item with this id has come before, as when a logger reconnects. Some tools give all items one id, so
    /// a reader whose repeats are exact passes their time and text too.
    [[nodiscard]] bool isRepeat(std::string_view id, std::optional<double> seconds = {}, std::string_view text = {});
    [[nodiscard]] const QSet<std::size_t>& seen() const { return m_seen; }
    void skipUnreadable() { ++m_unreadable; }
    void warnOfCut();
    /// The site has kept only some of the comments.
    void warnOfCap(std::size_t kept);
    void warn(Message warning);

    void setFormat(std::string format) { m_chat.format = std::move(format); }
    /// A reader may set the `zero` of a chat in Unix time. Where it sets `trimmedTo`, its times are the broadcast's.
    [[nodiscard]] ChatOrigin& origin() { return m_chat.origin; }
    [[nodiscard]] const std::string& path() const { return m_file.path(); }

    /// True once the job is cancelled or the chat is over its limit; `finish` then says which.
    [[nodiscard]] bool mustStop() const;
    [[nodiscard]] Result<Chat> finish();

private:
    [[nodiscard]] bool accept(std::optional<double> seconds, MediaTime& time);
    [[nodiscard]] MediaTime settleZero();
    void warnOfLosses();

    const ByteFile& m_file;
    Job m_job;
    Chat m_chat;
    const SeenItems* m_earlier;
    QSet<std::size_t> m_seen; // hashes
    std::set<std::string> m_placeholderSenders;
    std::size_t m_textBytes = 0;
    std::size_t m_unreadable = 0;
    std::size_t m_outOfRange = 0;
    std::size_t m_shortened = 0;
    bool m_isCut = false;
};

/// Returns the key for a message's or an author's `id` in `Comment` and `Removal`, or 0 for an empty `id`.
[[nodiscard]] std::uint64_t hashId(std::string_view id);

/// No offset is this large: it is the year 2000 in Unix seconds.
constexpr double earliestDate = 946'684'800;

/// Empty unless it lies between the years 2000 and 2200.
[[nodiscard]] std::optional<WallTime> wallTimeAt(double unixSeconds);

} // namespace uproar
