#include "live/intake.h"
#include "live/live_detector.h"
#include "live/reporter.h"
#include "live/rollover.h"
#include "workflow/file_names.h"
#include "workflow/paths.h"
#include "workflow/stored_model.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr auto firstPatience = 4s; // a recorder or an encoder may have been started a moment ago

/// One source, from its first recording to its last.
class Watch {
public:
    Watch(std::string projectPath, const LiveRequest& request, std::stop_token stop,
          const std::function<void(LiveNews)>& onNews)
        : m_projectPath(std::move(projectPath))
        , m_request(request)
        , m_stop(std::move(stop))
        , m_onNews(onNews)
    {
    }

    Result<> run()
    {
        UPROAR_CHECK(checkRequest(m_request));
        // Before anything is connected, where that is possible without leaving an empty project behind.
        const bool exists = QFileInfo::exists(QString::fromStdString(m_projectPath));
        UPROAR_CHECK(exists ? openProject() : checkPlace(m_projectPath));
        UPROAR_CHECK(start());
        UPROAR_CHECK(exists ? Result<>() : openProject());
        do {
            UPROAR_CHECK(recordOne());
        } while (m_arrival && !m_stop.stop_requested());
        return {};
    }

private:
    Result<> openProject()
    {
        UPROAR_TRY(workspace, Workspace::open(m_projectPath, Project::IfMissing::create));
        UPROAR_CHECK(refuseAssignment(workspace.project));
        UPROAR_TRY(version, activeVersion(workspace.project));
        UPROAR_TRY(detector, detectorOf(workspace.project, version));
        UPROAR_CHECK(detector.backbone.checkAtHand());
        m_detector = std::move(detector);
        m_detector.adapting = m_request.adapts ? Adapting::yes : Adapting::no;
        m_workspace = std::move(workspace);
        return {};
    }

    /// Waits for the files, or for the server's first picture.
    Result<> start()
    {
        const auto deadline = SteadyClock::now() + m_request.patience.value_or(firstPatience);
        for (std::chrono::milliseconds wait = 100ms;; wait = std::min<std::chrono::milliseconds>(wait * 3 / 2, 15s)) {
            const Result<> started = tryToStart();
            if (m_stop.stop_requested())
                return cancelled();
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - SteadyClock::now());
            if (started || left <= 0s || started.error().question)
                return started;
            pause(std::min({wait, left, m_plan.address ? wait : 200ms}), m_stop);
        }
    }

    Result<> tryToStart()
    {
        UPROAR_TRY(plan, planFor(m_request));
        m_plan = std::move(plan);
        if (!m_plan.hasVideo())
            return {};
        m_source = m_plan.address ? serverSource(*m_plan.address, shownNameOf(m_request.source))
                                  : fileSource(m_plan.videoFile);
        m_ending = {};
        m_source->stop = m_ending.get_token();
        auto opening = std::async(std::launch::async, [this] { return m_source->open(nullptr, {}); });
        // Finding a stream on a page, and its first key frame, takes some seconds even where all is well.
        const MediaTime longest = m_request.patience.value_or(m_plan.address ? 90s : 30s) + (m_plan.address ? 10s : 0s);
        while (opening.wait_for(25ms) != std::future_status::ready) {
            if (m_stop.stop_requested() || m_source->reception->idleTime() > longest)
                m_ending.request_stop();
        }
        UPROAR_TRY(arrival, opening.get());
        m_arrival = std::move(arrival);
        findChatOf(m_plan.videoFile);
        return {};
    }

    [[nodiscard]] std::string nextName() const
    {
        if (!m_request.name.empty() || m_arrival)
            return m_request.name.empty() ? m_arrival->name : m_request.name;
        return m_plan.room ? shownNameOf(m_request.source) + nameStampOfNow() : stemOf(m_plan.chatFile);
    }

    Result<> recordOne()
    {
        UPROAR_TRY(take, Take::begin(m_workspace->project, nextName(), m_plan, m_request.reserve));
        Intake intake(take, m_ending);
        if (take.tape)
            UPROAR_CHECK(intake.startVideo(*m_source, *std::exchange(m_arrival, std::nullopt)));
        if (take.journal)
            intake.startChat(m_plan);
        LiveDetector detector(take, m_detector, m_workspace->cache, m_request.givesWay);
        Reporter reporter(take, m_onNews);
        const Result<> ran = runUntilScored(take, intake, detector, reporter);

        const Result<> finished = take.finish();
        detector.handOver();
        Result<std::optional<Arrival>> next = intake.outcome();
        reporter.tellOfEnd(next && *next);
        if (!take.recording.video.exists() && !take.recording.chat.exists() && !m_stop.stop_requested())
            return failure("Nothing came from %1. %2", shownNameOf(m_request.source),
                           intake.reception().trouble().value_or(message("Nobody wrote in its chat")));
        for (const Result<>& outcome : {ran, next.transform([](auto&) {}), finished}) {
            if (!outcome)
                return failure("\"%1\" was stopped at %2, and is kept up to there. %3", take.recording.name,
                               clockText(take.recording.duration()), outcome.error().message);
        }
        m_arrival = std::move(*next);
        if (m_arrival) {
            m_plan.chatZero -= take.recording.video.end + m_arrival->pause;
            m_plan.videoFile = m_arrival->path;
            findChatOf(m_arrival->path);
        }
        return {};
    }

    /// After a stop it does not wait for scores that are far behind. It fails if the take could not go on.
    Result<> runUntilScored(Take& take, Intake& intake, LiveDetector& detector, Reporter& reporter)
    {
        Result<> mayGoOn;
        for (SteadyClock::time_point nextLook;;) {
            if (!take.journal && !intake.hasVideoEnded() && SteadyClock::now() > nextLook) {
                nextLook = SteadyClock::now() + 1s;
                if (findChatOf(intake.reception().latestPart())) { // its recorder has begun it late
                    take.addChat();
                    intake.startChat(m_plan);
                    detector.expectChat();
                }
            }
            const bool isOver = intake.isOver();
            const Result<> updated = take.update();
            mayGoOn = mayGoOn && !isOver ? updated : mayGoOn;
            intake.tend(!mayGoOn || m_stop.stop_requested() || intake.reception().idleTime() > patienceWith(take));
            std::optional<Analysis> news = detector.advance(isOver);
            reporter.tell(std::move(news), detector.backlog(), intake.reception());
            if (isOver
                && (detector.isDone() || (m_stop.stop_requested() && detector.backlog() > Reporter::usualBacklog)))
                return mayGoOn;
        }
    }

    /// Takes the chat beside a followed video, unless another was named for that very video.
    bool findChatOf(const std::string& video)
    {
        const bool mayTake
            = !video.empty() && (m_request.chat.empty() || (!m_plan.chatFile.empty() && m_plan.chatZero < 0s));
        const std::string chat = mayTake ? chatBeside(video) : std::string();
        if (!chat.empty()) {
            m_plan.videoFile = video;
            m_plan.chatFile = chat;
        }
        return !chat.empty();
    }

    [[nodiscard]] MediaTime patienceWith(const Take& take) const
    {
        const bool hasBegun = take.tape || !m_plan.room || take.journal->extent().seconds > 0;
        return m_request.patience.value_or(hasBegun ? MediaTime(longestGap) : 15s);
    }

    std::string m_projectPath;
    const LiveRequest& m_request;
    std::stop_token m_stop;
    const std::function<void(LiveNews)>& m_onNews;
    std::optional<Workspace> m_workspace;
    Detector m_detector;
    Plan m_plan;
    std::stop_source m_ending; // of the source
    std::unique_ptr<VideoSource> m_source;
    std::optional<Arrival> m_arrival; // with which the next recording begins
};

} // namespace

Result<> watchLive(const std::string& projectPath, const LiveRequest& request, const std::stop_token& stop,
                   const std::function<void(LiveNews)>& onNews)
{
    return Watch(projectPath, request, stop, onNews).run();
}

} // namespace uproar
