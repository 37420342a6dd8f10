#pragma once

#include "base/message.h"

#include <functional>
#include <stop_token>

namespace uproar {

struct Progress {
    Message stage;
    double fraction = 0; // of that stage
};

/// What long work is handed: a way to be cancelled and a way to report. Both are used on the worker's thread.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress;

    [[nodiscard]] bool isCancelled() const { return stop.stop_requested(); }

    void report(const Message& stage, double fraction) const
    {
        if (onProgress)
            onProgress({stage, fraction});
    }

    /// For one step of this job, which covers `from` to `to` of its progress and goes by the name `stage`. It must not
    /// outlive this job.
    [[nodiscard]] Job step(const Message& stage, double from, double to) const
    {
        report(stage, from);
        return {stop, [=, this](const Progress& progress) { report(stage, from + ((to - from) * progress.fraction)); }};
    }

    /// The same for step `index` of `count` equal ones.
    [[nodiscard]] Job stepOf(const Message& stage, std::size_t index, std::size_t count) const
    {
        return step(stage, static_cast<double>(index) / static_cast<double>(count),
                    static_cast<double>(index + 1) / static_cast<double>(count));
    }

    /// The same for a step that names its own stages.
    [[nodiscard]] Job part(double from, double to) const
    {
        return {stop, [=, this](const Progress& progress) {
                    report(progress.stage, from + ((to - from) * progress.fraction));
                }};
    }
};

} // namespace uproar
