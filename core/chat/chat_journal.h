#pragma once

#include "base/chat_end.h"
#include "base/statistics.h"

#include <fstream>
#include <mutex>

namespace uproar {

/// A live chat's file, in chat-downloader's JSON Lines. One thread writes it a second at a time, and any may read those
/// seconds back.
class ChatJournal {
public:
    explicit ChatJournal(std::string path);

    [[nodiscard]] const std::string& path() const { return m_path; }

    /// On the recording's clock, in any order. What lies before zero is dropped.
    void add(Chat chat);
    /// Writes the seconds before `time`. An item that comes for one of those afterwards is late: it is in the file with
    /// its own time, but `read` does not give it.
    [[nodiscard]] Result<> settle(MediaTime time);
    /// Writes all the rest.
    [[nodiscard]] Result<> close();
    /// Before the seconds that it covers are settled.
    void addGap(TimeSpan gap);

    struct Extent {
        int seconds = 0; // that are settled
        MediaTime end{}; // just past the last comment that is not a stray
        std::vector<TimeSpan> gaps;

        std::size_t late = 0;
        bool isClosed = false;
    };
    [[nodiscard]] Extent extent() const;
    /// Comments in each second.
    [[nodiscard]] Curve rate() const;
    /// The settled seconds from `first` until `end`.
    [[nodiscard]] Result<Chat> read(int first, int end) const;

private:
    std::string m_path;
    std::ofstream m_file;
    Chat m_waiting;
    mutable std::mutex m_mutex;
    Extent m_extent;
    ChatEndFinder m_endFinder;
    Curve m_rate;
    std::vector<std::int64_t> m_offsets{0}; // of each second, and of the end
};

} // namespace uproar
