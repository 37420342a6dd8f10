#include "workflow/pipeline.h"

#include "detect/action_names.h"
#include "detect/candidates.h"
#include "detect/deciding.h"
#include "detect/scorer.h"
#include "workflow/backbone_weights.h"
#include "workflow/stored_model.h"
#include "workflow/stream_features.h"

namespace uproar {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace {

class Pipeline {
public:
    Pipeline(const Recording& recording, const Chat& chat, const Detector& detector, const Cache& cache, const Job& job)
        : m_detector(detector)
        , m_chat(chat)
        , m_job(job)
        , m_features(recording, chat, detector.model ? listeningOf(*detector.model, detector.adapting) : Listening(),
                     detector.backbone, cache, job)
    {
    }

    /// Scores all the features that there are so far.
    Result<Analysis> scoreAll(Adapting adapting)
    {
        UPROAR_TRY(model, m_detector.model ? *m_detector.model : ownModelOf(m_features, m_job));
        m_model = std::move(model);
        UPROAR_TRY(analysis, analysisOf(m_features, m_model, m_job, adapting));
        return std::move(analysis);
    }

    /// The same, with all that only the last analysis gets.
    Result<Analysis> finish()
    {
        UPROAR_TRY(analysis, scoreAll(m_detector.adapting));
        analysis.candidates = findCandidates(analysis, m_chat, m_features.audience, m_model.delaySeconds);
        if (const auto names = classNamesOf(m_detector.backbone))
            nameActions(analysis.moments, m_features, *names);
        else
            analysis.incidents.push_back(names.error().message);
        if (m_detector.decides) {
            UPROAR_TRY(decisions, decisionsOf(m_features, m_model, analysis.threshold, *m_detector.decides, m_job));
            analysis.decisions = std::move(decisions);
        }
        UPROAR_CHECK(m_features.action.checkIntact());
        analysis.incidents.append_range(m_features.action.warnings());
        analysis.isComplete = true;
        return std::move(analysis);
    }

    Result<> watchVideo()
    {
        return m_features.action.pass(m_job, [](const Matrix&) {});
    }

    /// Shows the chat's timeline, and then replaces it from the left as the video pass advances.
    Result<> watchVideo(const OnPartial& onPartial)
    {
        UPROAR_TRY(chatAlone, scoreAll(Adapting::no));
        onPartial(chatAlone);
        Scorer scorer(m_model);
        Segments waiting;
        int second = 0;
        Clock::time_point due = Clock::now() + 300ms;
        return m_features.action.pass(m_job, [&](const Matrix& rows) {
            for (int row = 0; row < rows.rows() && second < m_features.seconds; ++row)
                waiting.append(rows.row(row), m_features.audienceRow(second++));
            const bool isDue = Clock::now() >= due;
            if (isDue || waiting.size() >= 16 * tileSize)
                scorer.add(std::exchange(waiting, {}));
            if (!isDue)
                return;
            const Clock::time_point start = Clock::now();
            std::ranges::copy(scorer.reI(), chatAlone.reI.begin());
            std::ranges::copy(scorer.reA(), chatAlone.reA.begin());
            onPartial(conclude(chatAlone.reI, chatAlone.reA, m_model, m_features.audience, m_features.findings));
            due = Clock::now() + std::max<Clock::duration>(700ms, 30 * (Clock::now() - start));
        });
    }

    [[nodiscard]] MediaTime decoded() const { return std::chrono::seconds(m_features.action.seconds()); }

private:
    const Detector& m_detector;
    const Chat& m_chat;
    const Job& m_job;
    StreamFeatures m_features;

    Model m_model;
};

} // namespace

Result<Detector> detectorOf(const Project& project, const std::optional<ModelVersion>& version)
{
    UPROAR_TRY(model, loadModel(project, version));
    UPROAR_TRY(backbone, model ? *Backbone::withId(model->backbone) : backboneOf(project));
    return Detector{std::move(model), std::move(backbone)};
}

Result<Analysis> runPipeline(const Recording& recording, const Chat& chat, const Detector& detector, const Cache& cache,
                             const Job& job, const OnPartial& onPartial)
{
    job.report(message("Reading the chat"), 0);
    Pipeline pipeline(recording, chat, detector, cache, job);
    if (recording.video.exists())
        UPROAR_CHECK(onPartial ? pipeline.watchVideo(onPartial) : pipeline.watchVideo());
    UPROAR_TRY(analysis, pipeline.finish());
    if (pipeline.decoded() + 4s < recording.video.end)
        analysis.warnings.push_back(message("%1 is cut short: its picture ends near %2 of %3", recording.video.path,
                                            clockText(pipeline.decoded() + 1s), clockText(recording.video.end)));
    return std::move(analysis);
}

} // namespace uproar
