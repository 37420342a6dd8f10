#pragma once

// Private to this module.

#include "live/plan.h"

#include <QLockFile>

namespace uproar {

/// A recording while it is made: its entry in the project, its files in NAME.uproar-recordings, and the lock that tells
/// it from one that a crash has left.
class Take {
public:
    [[nodiscard]] static Result<Take> begin(Project& project, const std::string& name, const Plan& plan,
                                            std::int64_t reserve);

    void addChat();
    /// Brings `recording` up to date. Fails when the recording must stop, for lack of room or at the limit of length.
    [[nodiscard]] Result<> update();
    /// Makes it an ordinary one, once both files are closed. If nothing came, it is gone, and has no files.
    [[nodiscard]] Result<> finish();

    Recording recording;
    std::shared_ptr<Tape> tape; // either may be null
    std::shared_ptr<ChatJournal> journal;

private:
    Project* m_project = nullptr;
    std::string m_stem; // of its files
    std::unique_ptr<QLockFile> m_lock;
    std::int64_t m_reserve = 0;
    SteadyClock::time_point m_nextLook;
    SteadyClock::time_point m_nextSave;
};

} // namespace uproar
