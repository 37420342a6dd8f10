#include "learn/weak_fitting.h"

#include "learn/results.h"

#include <map>
#include <ranges>

namespace uproar {
namespace {

constexpr MilKind weakKind = MilKind::pointwise;

struct Stretch {
    std::size_t lesson = 0;
    bool isAnomalous = false;
    std::vector<int> seconds; // those that may hold the anomaly, and later those of its instances
};

/// A weak label or a labelled event is an anomalous bag. Normal time is cut into bags of about three minutes.
std::vector<Stretch> stretchesOf(const Lesson& lesson, std::size_t place)
{
    constexpr int usualSeconds = 180;
    std::vector<Stretch> stretches;
    std::vector<TimeSpan> spans = eventsIn(lesson.teaching);
    spans.append_range(lesson.somewhere);
    for (const TimeSpan span : spans) {
        std::ranges::copy_if(std::views::iota(secondOf(span.begin), secondsIn(span.end)),
                             std::back_inserter(stretches.emplace_back(place, true).seconds),
                             [&](int second) { return lesson.teaching[second] != Consensus::normal; });
    }
    std::vector<int> normal;
    std::ranges::copy_if(std::views::iota(0, static_cast<int>(lesson.teaching.size())), std::back_inserter(normal),
                         [&](int second) { return lesson.teaching[second] == Consensus::normal; });
    for (const auto chunk : normal | std::views::chunk(usualSeconds))
        stretches.emplace_back(place, false, std::ranges::to<std::vector>(chunk));
    std::erase_if(stretches, [](const Stretch& stretch) { return stretch.seconds.empty(); });
    std::ranges::sort(stretches, {}, [](const Stretch& stretch) { return stretch.seconds.front(); });
    return stretches;
}

/// Evenly, down to about two thousand of each kind.
void thinOut(std::vector<Stretch>& stretches)
{
    for (const bool kind : {false, true}) {
        const auto stride = 1 + (std::ranges::count(stretches, kind, &Stretch::isAnomalous) / 2000);
        std::erase_if(stretches, [&, seen = 0](const Stretch& stretch) mutable {
            return stretch.isAnomalous == kind && seen++ % stride != 0;
        });
    }
}

/// Each of 32 equal parts is stood for by its likeliest second, since a mean would hide a short anomaly in a long
/// stretch.
std::vector<int> instanceSecondsOf(std::span<const int> seconds, const Curve& labelFree)
{
    std::vector<int> chosen;
    for (std::size_t part = 0; part < bagSize; ++part) {
        const std::size_t first = part * seconds.size() / bagSize;
        const std::size_t count = std::max<std::size_t>(1, ((part + 1) * seconds.size() / bagSize) - first);
        chosen.push_back(
            std::ranges::max(seconds.subspan(first, count), {}, [&](int second) { return labelFree[second]; }));
    }
    return chosen;
}

class WeakFitting {
public:
    WeakFitting(std::span<const Heard> lessons, int delaySeconds, unsigned seed)
        : m_lessons(lessons)
        , m_seed(seed)
        , m_detector{.delaySeconds = delaySeconds}
    {
        std::array<int, 2> turns{}; // of recordings without anomalies, and with
        for (std::size_t place = 0; place < lessons.size(); ++place) {
            const std::vector<Stretch> own = stretchesOf(*lessons[place].lesson, place);
            m_folds.push_back(turns[std::ranges::any_of(own, &Stretch::isAnomalous) ? 1 : 0]++ % foldCountOf(weakKind));
            m_stretches.append_range(own);
        }
        m_isByRecording = turns[1] >= Trial::fewestPairs;
        thinOut(m_stretches);
    }

    Result<std::shared_ptr<const WeakDetector>> run(Blending blending, const Job& job)
    {
        Bags bags = bagsOf(job);
        const auto train = [&] {
            return trainMil(bags, {.kind = weakKind, .seed = m_seed}, WeakDetector::featureShares(),
                            job.part(0.1, 0.8));
        };
        Result<MilResult> trained = train();
        if (!trained && std::exchange(m_isByRecording, false)) { // the normal time lies in too few recordings
            std::ranges::for_each(bags.labels, [](Bags::Label& label) { label.fold = -1; });
            trained = train();
        }
        if (job.isCancelled())
            return cancelled();
        if (!trained)
            return nullptr;
        m_detector.model = std::move(trained->model);
        Curve scores = std::move(trained->heldOutLogits);
        std::ranges::transform(scores, scores.begin(), [](float logit) { return 1 / (1 + std::exp(-logit)); });
        m_detector.usual = std::max(mean(scores), 1e-3F);
        if (blending == Blending::ifItHelps && m_isByRecording) {
            m_detector.share = 0.5F;
            UPROAR_TRY(others, heldOutScores(job.part(0.8, 1)));
            m_detector.share = helps(scores, others) ? m_detector.share : 0;
        }
        return std::make_shared<const WeakDetector>(std::move(m_detector));
    }

private:
    [[nodiscard]] Evidence evidenceOf(std::size_t place) const
    {
        return m_lessons[place].evidence(m_detector.delaySeconds);
    }

    Bags bagsOf(const Job& job)
    {
        Bags bags{Matrix(0, static_cast<int>(WeakDetector::featureShares().size()))};
        for (const auto own : m_stretches
                 | std::views::chunk_by([](const Stretch& a, const Stretch& b) { return a.lesson == b.lesson; })) {
            if (job.isCancelled())
                break;
            const std::size_t place = own.front().lesson;
            const Evidence evidence = evidenceOf(place);
            const Branches present = evidence.branches();
            const Curve labelFree = labelFreeScore(evidence, present);
            std::vector<int> seconds;
            for (Stretch& stretch : own) {
                stretch.seconds = instanceSecondsOf(stretch.seconds, labelFree);
                seconds.append_range(stretch.seconds);
                bags.labels.push_back(
                    {static_cast<int>(bags.labels.size()), stretch.isAnomalous, m_isByRecording ? m_folds[place] : -1});
            }
            bags.instances.append(
                WeakDetector::instancesAt(seconds, evidence, m_lessons[place].lesson->stream->actionRow, present)
                    .values());
            m_detector.knows
                = {m_detector.knows.action || present.action, m_detector.knows.audience || present.audience};
        }
        return bags;
    }

    /// Each recording's `score` without this detector, from a ranker that has not learned from it.
    [[nodiscard]] Result<std::vector<Curve>> heldOutScores(const Job& job) const
    {
        std::vector<Curve> scores(m_lessons.size());
        for (int fold = 0; fold < foldCountOf(weakKind); ++fold) {
            std::vector<Heard> taught;
            for (std::size_t place = 0; place < m_lessons.size(); ++place) {
                if (m_folds[place] != fold)
                    taught.push_back(m_lessons[place]);
            }
            UPROAR_TRY(ranker, fitRanker(taught, m_detector.delaySeconds, nullptr, m_seed, job.part(1, 1)));
            for (std::size_t place = 0; place < m_lessons.size(); ++place) {
                if (m_folds[place] == fold && ranker)
                    scores[place] = ranker->score(evidenceOf(place));
                if (m_folds[place] == fold && scores[place].empty())
                    scores[place] = labelFreeScore(evidenceOf(place), evidenceOf(place).branches());
            }
        }
        return scores;
    }

    /// Whether blending lifts the anomalous bags above more of the normal ones, by a paired test over recordings.
    [[nodiscard]] bool helps(const Curve& own, std::span<const Curve> others) const
    {
        std::map<std::size_t, Curve> gains; // by lesson
        std::array<Curve, 2> peaks; // of each bag, without blending and with it
        std::array<Curve, 2> normal;
        for (std::size_t row = 0; const Stretch& stretch : m_stretches) {
            std::array<float, 2> peak{undefined, undefined};
            for (const int second : stretch.seconds) {
                const float score = others[stretch.lesson][second];
                peak = {std::fmax(peak[0], score), std::fmax(peak[1], m_detector.blend(score, own[row++]))};
            }
            for (const int side : {0, 1}) {
                peaks[side].push_back(peak[side]);
                if (!stretch.isAnomalous && !std::isnan(peak[1]))
                    normal[side].push_back(peak[side]);
            }
        }
        for (std::size_t bag = 0; bag < m_stretches.size(); ++bag) {
            const auto beaten = [&](int side) {
                return std::ranges::count_if(normal[side], [&](float peak) { return peak < peaks[side][bag]; });
            };
            if (m_stretches[bag].isAnomalous && !std::isnan(peaks[1][bag]))
                gains[m_stretches[bag].lesson].push_back(static_cast<float>(beaten(1) - beaten(0)));
        }
        std::vector<double> sums; // so that a recording weighs as much as it has bags
        sums.reserve(gains.size());
        for (const auto& [lesson, gain] : gains)
            sums.push_back(std::ranges::fold_left(gain, 0.0, std::plus()));
        return pairedTest(sums) < Trial::mostChance;
    }

    std::span<const Heard> m_lessons;
    unsigned m_seed;
    WeakDetector m_detector;
    std::vector<Stretch> m_stretches; // by lesson
    std::vector<int> m_folds; // of each lesson
    bool m_isByRecording = false;
};

} // namespace

Result<std::shared_ptr<const WeakDetector>> fitWeakDetector(std::span<const Heard> lessons, int delaySeconds,
                                                            Blending blending, unsigned seed, const Job& job)
{
    return WeakFitting(lessons, delaySeconds, seed).run(blending, job);
}

} // namespace uproar
