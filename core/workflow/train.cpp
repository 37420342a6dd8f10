#include "workflow/train.h"

#include "base/span_set.h"
#include "detect/weak_detector.h"
#include "learn/learning.h"
#include "learn/trial.h"
#include "workflow/analyze.h"
#include "workflow/incumbent.h"
#include "workflow/stored_model.h"

namespace uproar {

using namespace std::chrono_literals;
using Entry = Curriculum::Entry;

namespace {

/// What an update learns from: all of a recording that is new or has other files, and otherwise the minutes around
/// what has been labelled since.
std::vector<TimeSpan> newPartsOf(const Entry& entry, const Provenance& provenance)
{
    const TimeSpan whole{{}, std::chrono::seconds(entry.lesson.teaching.size())};
    if (!provenance.knowsAsItIs(entry.recording))
        return {whole};
    std::vector<TimeSpan> spans = provenance.newlyKnown(entry.recording, entry.lesson.teaching);
    for (TimeSpan& span : spans)
        span = {span.begin - 2min, span.end + 2min};
    return within(united(std::move(spans)), {{whole}});
}

/// An update inherits what the model knew, so only seconds that were unknown to it can judge.
void forgetKnown(Labelling& truth, const Taught& taught)
{
    for (std::size_t second = 0; second < truth.size(); ++second) {
        if (taught.mayKnow(second))
            truth[second] = Consensus::disputed;
    }
}

class Training {
public:
    Training(Workspace& workspace, const TrainRequest& request, Incumbent incumbent, Curriculum curriculum)
        : m_workspace(workspace)
        , m_request(request)
        , m_incumbent(std::move(incumbent))
        , m_curriculum(std::move(curriculum))
        , m_isUpdate(request.incremental && m_incumbent.model)
        , m_provenance(m_isUpdate ? m_incumbent.provenance : Provenance())
    {
    }

    Result<Trained> run(const Job& job)
    {
        if (m_isUpdate && !m_request.choices.vectors.empty())
            return failure("An update keeps the model's word vectors. Retrain to change them");
        const bool hasNewWeakLabels = std::ranges::any_of(m_curriculum.entries, [this](const Entry& entry) {
            return !entry.isPinned && m_incumbent.provenance.newWeakLabels(entry.recording, entry.lesson) > 0;
        });
        selectEntries();
        if (m_isUpdate && std::ranges::all_of(m_curriculum.entries, &Entry::isPinned))
            return Trained{*m_incumbent.version, false,
                           hasNewWeakLabels ? message("only weak labels are new, and those take a Retrain")
                                            : message("nothing has been added or labelled since model %1",
                                                      m_incumbent.version->number)};
        UPROAR_TRY(words, chooseWords(m_request.choices.vectors, m_incumbent.model, job));
        UPROAR_TRY(backbone,
                   m_isUpdate ? *Backbone::withId(m_incumbent.model->backbone) : backboneOf(m_workspace.project));
        m_backbone = backbone;
        UPROAR_CHECK(m_curriculum.load(m_workspace, {words.get(), backbone, m_request.choices.recipe.flips}, job));
        planTest();
        UPROAR_TRY(before,
                   m_isUpdate && !m_circumstances.wasPinned
                       ? m_curriculum.detect(m_incumbent.version, m_compared, m_workspace, job)
                       : m_incumbent.detect(m_curriculum, m_compared, m_workspace, job));

        const double share = m_folds.empty() ? 1 : 0.3;
        UPROAR_TRY(learned, learn(m_taught, fitting(), words, job.part(0, share)));
        learned.model.backbone = backbone.id();
        if (learned.model.trained == Branches{} && !learned.model.ranker && !learned.model.weak)
            return failure(
                m_taught.empty() && !m_curriculum.entries.empty()
                    ? "Every recording of %1 is pinned as a test set, so there is nothing to train on"
                    : "%1 has too little to train on. It needs a minute or two that are calm and well clear of labels",
                m_workspace.project.path());
        UPROAR_TRY(after,
                   m_circumstances.wasPinned ? detectWith(learned.model, m_compared, job)
                                             : crossValidate(m_folds, fitting(), job.part(share, 1)));
        const Trial trial = compare(m_compared, before, after);
        if (m_isUpdate && !m_circumstances.wasPinned && trial.isBetter())
            UPROAR_CHECK(tryOnOlder(learned.model, job));
        UPROAR_CHECK(m_curriculum.checkIntact());
        return store(learned, trial, after, job);
    }

private:
    [[nodiscard]] Fitting fitting() const
    {
        Fitting fitting{.effort = Fitting::Effort::thorough,
                        .recipe = m_request.choices.recipe,
                        .start = m_isUpdate ? &*m_incumbent.model : nullptr};
        if (m_request.onLosses)
            fitting.onRound = [this](Round round) { m_request.onLosses(round.trainingLoss, round.heldOutLoss); };
        return fitting;
    }

    /// Keeps those that teach or test, and notes the former as the model's data.
    void selectEntries()
    {
        for (Entry& entry : std::exchange(m_curriculum.entries, {})) {
            const bool isOld = m_isUpdate && newPartsOf(entry, m_incumbent.provenance).empty();
            const bool hasEvents = hasBothKinds(entry.lesson.truth);
            m_labels += entry.isPinned ? 0 : entry.labels;
            if (!entry.isPinned && !isOld) {
                m_provenance.add(entry.recording, entry.lesson.teaching);
                m_curriculum.entries.push_back(std::move(entry));
            } else if (!entry.isPinned && hasEvents) {
                m_older.entries.push_back(std::move(entry));
            } else if (entry.isPinned && !m_request.untested) {
                // An update would inherit what the active model knows of it.
                if (hasEvents
                    && (m_isUpdate ? !m_incumbent.hasLearned(entry.recording)
                                   : m_incumbent.canBeJudgedOn(entry.recording)))
                    m_curriculum.entries.push_back(std::move(entry));
                else
                    m_curriculum.passOverPinned(entry, m_incumbent.number());
            }
        }
        m_curriculum.thinUnlabelled();
    }

    void planTest()
    {
        std::vector<Lesson> judges;
        std::vector<Lesson> others;
        for (const Entry& entry : m_curriculum.entries) {
            if (entry.isPinned)
                continue;
            Lesson lesson = m_isUpdate ? entry.lesson.within(newPartsOf(entry, m_incumbent.provenance)) : entry.lesson;
            m_taught.push_back(lesson);
            if (m_isUpdate && m_incumbent.hasLearned(entry.recording))
                forgetKnown(lesson.truth, *m_incumbent.provenance.find(entry.recording));
            (std::ranges::any_of(lesson.truth, isKnown) ? judges : others).push_back(std::move(lesson));
        }
        m_compared = m_curriculum.lessonsWhere(&Entry::isPinned);
        m_circumstances.wasPinned = !m_compared.empty();
        m_hasTruth = !m_compared.empty() || std::ranges::any_of(judges, hasBothKinds, &Lesson::truth);
        if (!m_compared.empty() || m_request.untested)
            return;

        // Easier folds than the active model had would flatter the new one.
        m_isByChannel
            = (m_request.choices.byChannel || (!m_isUpdate && m_incumbent.wasTestedByChannel())) && hasChannels(judges);
        m_folds = foldsOf(judges, others, m_isUpdate ? 3 : 5, m_isByChannel);
        std::erase_if(judges, [this](const Lesson& lesson) { return m_folds.empty() || !hasBothKinds(lesson.truth); });
        std::ranges::copy_if(judges, std::back_inserter(m_compared), [this](const Lesson& lesson) {
            return m_isUpdate || m_incumbent.canBeJudgedOn(m_curriculum.recordingOf(lesson));
        });
        m_circumstances.favoursRival = m_compared.empty()
            || (m_isByChannel && !m_isUpdate && m_incumbent.model && !m_incumbent.wasTestedByChannel());
        if (m_compared.empty()) // a model that wins in spite of that is better all the more
            m_compared = judges;
    }

    /// Both have learned from these, so only a fall tells anything.
    Result<> tryOnOlder(const Model& model, const Job& job)
    {
        m_older.thin([](const Entry&) { return true; }, 3h);
        UPROAR_CHECK(m_older.load(m_workspace, {model.words.get(), m_backbone}, job));
        const std::vector<Lesson> lessons = m_older.lessonsWhere(&Entry::judges);
        UPROAR_TRY(before, m_older.detect(m_incumbent.version, lessons, m_workspace, job));
        UPROAR_TRY(after, detectWith(model, lessons, job));
        m_circumstances.older = compare(lessons, before, after);
        return m_older.checkIntact();
    }

    /// With nothing else to judge by, and nothing else that labels have taught, that detector's own test decides.
    [[nodiscard]] bool winsOnWeakLabels(const ModelRecord& record) const
    {
        const std::optional<Model>& active = m_incumbent.model;
        return !m_hasTruth && !m_isUpdate && (!active || (active->weak && !active->ranker)) && !record.hasRanker
            && record.weakShare > 0;
    }

    [[nodiscard]] Message verdictFor(const ModelRecord& record) const
    {
        if (m_request.untested)
            return message("it was to be used without a test");
        if (record.trial.recordings > 0)
            return verdictOf(record, m_circumstances);
        if (winsOnWeakLabels(record))
            return message(
                "its multiple-instance detector ranks the weak labels of held-out recordings better than no labels do");
        if (!m_hasTruth && !m_isUpdate && record.weakShare == 0)
            return message("there are no blind labels to test it on, and its multiple-instance detector has not done "
                           "better than no labels on the weak labels of five or more recordings");
        if (!m_hasTruth)
            return message(
                m_isUpdate ? "what is new has no blind labels to test it on. Label some of it blind, or pin a test set"
                           : "there are no blind labels to test it on. Label blind, and watch the time between too");
        return message(m_isByChannel ? "a test by channel needs blind labels on two channels"
                                     : "a test needs more than one blind label");
    }

    Result<Trained> store(const Learned& learned, const Trial& trial, const Detections& after, const Job& job)
    {
        const Model& model = learned.model;
        const int active = m_incumbent.number();
        ModelRecord record{.origin = m_isUpdate ? ModelRecord::Origin::updated : ModelRecord::Origin::retrained,
                           .parent = m_isUpdate ? active : 0,
                           .recipe = m_request.choices.recipe,
                           .backbone = m_backbone,
                           .words = model.words ? model.words->name : "",
                           .omega = model.omega,
                           .delaySeconds = model.delaySeconds,
                           .hasRanker = model.ranker != nullptr,
                           .weakShare = model.weak ? std::optional(model.weak->share) : std::nullopt,
                           .rival = active,
                           .wasByChannel = m_isByChannel,
                           .trial = trial};
        record.verdict = verdictFor(record);
        ModelVersion version{.segments = learned.segments,
                             .labels = m_labels,
                             .heldOutLoss = learned.heldOutLoss,
                             .isActive = m_request.untested || winsOnWeakLabels(record)
                                 || (trial.isBetter() && !m_circumstances.outweigh(trial)),
                             .snapshot = m_curriculum.snapshot};
        // Someone may have switched meanwhile, to a model that this one has not beaten.
        UPROAR_TRY(now, activeVersion(m_workspace.project));
        if (version.isActive && !m_request.untested && now != m_incumbent.version && !m_incumbent.problem) {
            version.isActive = false;
            record.verdict = message("another model became active while it was being trained");
        }
        version.record = record.text();
        for (const Taught& taught : m_provenance.taught)
            version.recordings.push_back(taught.recording.id);

        StoredModel stored = storedFormOf(model);
        m_provenance.writeTo(stored);
        Detections heldOut;
        for (const Entry& entry : m_curriculum.entries) {
            if (!entry.isPinned && after.contains(entry.recording.id)
                && !(m_isUpdate && m_incumbent.hasLearned(entry.recording)))
                heldOut[featuresKeyOf(entry.recording)] = after.at(entry.recording.id);
            if (m_isUpdate && !entry.isPinned
                && (entry.lesson.stream->branches() & model.trained) != entry.lesson.stream->branches())
                m_curriculum.warnings.push_back(message(
                    "Model %1 has not learned from the kind of video or chat that \"%2\" has. Retrain takes it in",
                    active, entry.recording.name));
        }
        const bool hasWeakLabels = !std::ranges::all_of(m_taught, &std::vector<TimeSpan>::empty, &Lesson::somewhere);
        if (hasWeakLabels && (m_isUpdate || !model.weak))
            m_curriculum.warnings.push_back(message(m_isUpdate
                                                        ? "An update does not learn from weak labels. Retrain does"
                                                        : "The weak labels are too few to learn from. It takes three "
                                                          "stretches with something, and nine minutes with nothing"));
        writeHeldOut(heldOut, stored);
        UPROAR_TRY(added, m_workspace.project.add(version, stored, job));
        return Trained{added, true, record.verdict, m_curriculum.warnings};
    }

    Workspace& m_workspace;
    const TrainRequest& m_request;
    Incumbent m_incumbent;
    Curriculum m_curriculum;
    bool m_isUpdate;
    Provenance m_provenance; // of the new model
    Backbone m_backbone;
    int m_labels = 0;
    std::vector<Lesson> m_taught;
    std::vector<Lesson> m_compared;
    std::vector<Fold> m_folds; // none where pinned recordings are the test
    Curriculum m_older; // labelled recordings in which an update finds nothing new
    Circumstances m_circumstances;
    bool m_isByChannel = false;
    bool m_hasTruth = false;
};

} // namespace

Result<Trained> train(Workspace& workspace, const TrainRequest& request, const Job& job)
{
    UPROAR_TRY(curriculum, Curriculum::read(workspace.project, request.choices.snapshot));
    UPROAR_TRY(incumbent, Incumbent::of(workspace.project));
    return Training(workspace, request, std::move(incumbent), std::move(curriculum)).run(job);
}

} // namespace uproar
