#pragma once

#include "base/job.h"
#include "base/time.h"

#include <memory>
#include <span>

namespace uproar {

/// A video's sound from some time on, sample for sample on the recording's clock: silence stands in wherever the file
/// has none. The video must seek exactly.
class SoundReader {
public:
    [[nodiscard]] static Result<SoundReader> open(const std::string& path, MediaTime from, int rate, int channels);
    SoundReader(SoundReader&&) noexcept;
    SoundReader& operator=(SoundReader&&) noexcept;
    ~SoundReader();

    [[nodiscard]] bool hasSound() const;
    /// The next samples, with the channels taking turns.
    void read(std::span<float> samples, const Job& job);

private:
    struct State;
    explicit SoundReader(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

} // namespace uproar
