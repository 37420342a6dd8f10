#pragma once

#include "live/watch.h"
#include "tests/support/support.h"
#include "workflow/add.h"
#include "workflow/analyze.h"
#include "workflow/scan.h"
#include "workflow/synthetic_chat.h"
#include "workflow/train.h"

#include <cmath>
#include <source_location>
#include <thread>

namespace uproar {

inline void waitFor(const std::function<bool()>& condition,
                    std::source_location where = std::source_location::current())
{
    if (!QTest::qWaitFor(condition, 90s))
        qFatal("Gave up waiting at %s:%u", where.file_name(), where.line());
}

/// A project with a model of both branches, trained on synthetic data.
inline std::string trainedProject(const Scratch& scratch)
{
    const std::string path = scratch.path("trained.uproar");
    must(writeBilibiliXml(scratch.path("lesson.xml"), syntheticChat({600s, 2})));
    must(addRecordings(
        path, {{{scratch.numberedClip("lesson.mp4", 600, u"8"_s, u"-an"_s), scratch.path("lesson.xml")}}}, {}));
    Workspace workspace = must(Workspace::open(path));
    must(train(workspace, {.untested = true}, {}));
    return path;
}

/// `watchLive` on a thread of its own, with the model fixed.
class Watcher {
public:
    struct Seen {
        std::vector<Recording> recordings;
        Curve reIA; // of the last
        std::vector<Moment> moments;
        std::string said; // its troubles and warnings
        bool isTroubled = false;
        bool wasBehind = false;
        std::optional<Result<>> outcome;
    };

    Watcher(const std::string& project, LiveRequest request)
        : m_project(project)
    {
        request.adapts = false;
        m_thread = std::jthread([=, this](const std::stop_token& stop) {
            Result<> outcome = watchLive(project, request, stop, std::bind_front(&Watcher::take, this));
            const std::scoped_lock lock(m_mutex);
            m_seen.outcome = std::move(outcome);
        });
    }

    [[nodiscard]] Seen seen() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_seen;
    }
    [[nodiscard]] MediaTime recorded() const
    {
        const Seen now = seen();
        return now.recordings.empty() ? MediaTime{} : now.recordings.back().duration();
    }

    void waitForScores(std::size_t count) const
    {
        waitFor([&] { return seen().reIA.size() >= count || seen().outcome; });
    }
    Seen waitForEnd() const
    {
        waitFor([this] { return seen().outcome.has_value(); });
        return seen();
    }
    Seen stop()
    {
        m_thread.request_stop();
        const Seen last = waitForEnd();
        must(*last.outcome);
        return last;
    }

    /// Whether the live scores are, to the bit, those of these files, read afresh and without any cache.
    [[nodiscard]] bool agreesWithScanOf(const std::string& video, const std::string& chat) const
    {
        const Curve live = seen().reIA;
        const Curve later = must(scan({.video = video, .chat = chat, .modelProject = m_project}, {})).reIA;
        return !live.empty() && later.size() >= live.size() && areEqual(live, std::span(later).first(live.size()));
    }

    /// The same for the stored recording.
    [[nodiscard]] bool agreesWithAnalysis() const
    {
        const Scratch cache;
        const Workspace workspace{must(Project::open(m_project)), Cache(cache.path("cache"))};
        const std::vector<Recording> stored = must(workspace.project.recordings());
        const auto recording = std::ranges::find(stored, seen().recordings.back());
        return recording != stored.end() && areEqual(seen().reIA, must(analyze(workspace, *recording, {})).reIA);
    }

private:
    static bool areEqual(std::span<const float> live, std::span<const float> later)
    {
        const auto [first, second] = std::ranges::mismatch(
            live, later, [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); });
        if (first != live.end() || second != later.end())
            qWarning("They differ from second %td of %zu and %zu", first - live.begin(), live.size(), later.size());
        return first == live.end() && second == later.end();
    }

    void take(const LiveNews& news)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_seen.recordings.empty() || m_seen.recordings.back().id != news.recording.id) {
            m_seen.recordings.emplace_back();
            m_seen.reIA.clear();
        }
        m_seen.recordings.back() = news.recording;
        m_seen.reIA.append_range(news.analysis.reIA);
        m_seen.moments = news.analysis.moments;
        m_seen.wasBehind = m_seen.wasBehind || news.behind > 0s;
        if (!std::exchange(m_seen.isTroubled, news.trouble.has_value()) && news.trouble)
            m_seen.said += news.trouble->text() + '\n';
        for (const Message& warning : news.analysis.warnings)
            m_seen.said += warning.text() + '\n';
    }

    std::string m_project;
    mutable std::mutex m_mutex;
    Seen m_seen;
    std::jthread m_thread;
};

} // namespace uproar
