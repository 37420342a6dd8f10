#pragma once

#include "base/time.h"

#include <condition_variable>
#include <fstream>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace uproar {

/// A Matroska file while a `Recorder` writes it. Any number of threads may read it meanwhile.
class Tape {
public:
    struct Extent {
        MediaTime end{};
        MediaTime lastKeyFrame{};
        std::vector<TimeSpan> gaps; // all that there will ever be before `end`
        bool isClosed = false;
    };

    explicit Tape(std::string path)
        : m_path(std::move(path))
    {
    }

    [[nodiscard]] const std::string& path() const { return m_path; }
    [[nodiscard]] Extent extent() const;

private:
    friend class Recorder;
    friend class TapeReader;

    /// A key frame, and where the cluster that holds it, or one just before, begins.
    struct Entry {
        MediaTime time{};
        std::int64_t offset = 0;
    };

    std::string m_path;
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_changed;
    Extent m_extent;
    std::int64_t m_bytes = 0; // of whole clusters
    std::vector<Entry> m_entries; // some seconds apart
};

/// Reads a tape as a file that does not end before the tape is closed. One thread reads; any may interrupt it.
class TapeReader {
public:
    /// Until it is closed the file has no index, and a demuxer would read all that lies before a time to find it. So
    /// this leaves out what lies between the first seconds and a key frame before `from`.
    explicit TapeReader(std::shared_ptr<const Tape> tape, MediaTime from = {});

    /// From when on nothing is left out.
    [[nodiscard]] MediaTime begin() const { return m_begin; }
    [[nodiscard]] std::int64_t size() const;
    void seek(std::int64_t position) { m_position = position; }
    /// Waits until there are some bytes. False at the end, and when it is interrupted.
    [[nodiscard]] bool awaitBytes() const;
    /// Does the same first, and then gives none.
    [[nodiscard]] std::size_t read(std::span<char> bytes);
    /// Ends the wait that is under way, if there is one.
    void interrupt();
    /// And all later ones.
    void abandon();

private:
    [[nodiscard]] std::int64_t placeInFile() const
    {
        return m_position < m_cutAt ? m_position : m_position + m_cutLength;
    }

    std::shared_ptr<const Tape> m_tape;
    std::ifstream m_file;
    MediaTime m_begin{};
    std::int64_t m_cutAt = 0;
    std::int64_t m_cutLength = 0;
    std::int64_t m_position = 0;
    int m_interruptions = 0; // these two are guarded by the tape's mutex
    bool m_isAbandoned = false;
};

} // namespace uproar
