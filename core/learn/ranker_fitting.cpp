#include "learn/ranker_fitting.h"

#include "learn/boosting.h"

#include <ranges>

namespace uproar {
namespace {

constexpr int fewestEvents = 3;
constexpr int plentyOfEvents = 300; // from here on, the trees have their full say
constexpr int mostRows = 100'000;

/// Comments whose words are judged together, by the counts of all the others.
struct Passage {
    std::span<const ChatSignals::Use> uses;
    WordCounts counts;
};

/// For each second, the share of labelled time among that which a comment then could answer. Undefined where little of
/// that is known.
std::array<Curve, 2> answeredShares(const Labelling& teaching, int delaySeconds)
{
    const int seconds = static_cast<int>(teaching.size());
    const std::array<std::array<int, 2>, 2> windows{
        {{delaySeconds - 15, delaySeconds}, {delaySeconds - 3, delaySeconds + 20}}};
    std::array<Curve, 2> shares;
    for (std::size_t window = 0; window < windows.size(); ++window) {
        const auto [soonest, latest] = windows[window];
        for (int second = 0; second < seconds; ++second) {
            const std::span before(teaching.begin() + std::clamp(second - latest, 0, seconds),
                                   teaching.begin() + std::clamp(second - soonest + 1, 0, seconds));
            const auto known = std::ranges::count_if(before, isKnown);
            shares[window].push_back(2 * known > latest - soonest
                                         ? static_cast<float>(std::ranges::count(before, Consensus::anomaly))
                                             / static_cast<float>(known)
                                         : undefined);
        }
    }
    return shares;
}

std::vector<Passage> passagesOf(const Lesson& lesson, int passageSeconds, int delaySeconds)
{
    const std::array<Curve, 2> shares = answeredShares(lesson.teaching, delaySeconds);
    const auto together = [=](const ChatSignals::Use& a, const ChatSignals::Use& b) {
        return a.second / passageSeconds == b.second / passageSeconds;
    };
    std::vector<Passage> passages;
    for (const auto uses : lesson.stream->audience.signals.uses | std::views::chunk_by(together)) {
        WordCounts& counts = passages.emplace_back(uses).counts;
        for (const ChatSignals::Use& use : uses) {
            const WordCounts::Count one{1, {shares[0][use.second], shares[1][use.second]}};
            if (std::isnan(one.afterLabel[0] + one.afterLabel[1]))
                continue;
            counts.words[use.word].add(one, use.weight);
            counts.total.add(one, use.weight);
        }
    }
    return passages;
}

void keepCommonest(WordCounts& counts)
{
    constexpr double mostWords = 50'000;
    Curve uses;
    for (const auto& [word, count] : counts.words)
        uses.push_back(count.uses);
    const float least
        = std::max(WordCounts::fewestUses,
                   quantile(uses, 1 - (mostWords / std::max(static_cast<double>(uses.size()), mostWords))));
    std::erase_if(counts.words, [least](const auto& entry) { return entry.second.uses <= least; });
}

struct Rows {
    Matrix cues{0, cueCount};
    std::vector<float> outcomes;
    Curve novelties; // of each whole recording, against the others

    void add(const Evidence& evidence, const WordOdds& odds, Branches used, const Labelling& teaching, int stride)
    {
        std::vector<int> seconds;
        for (int second = stride / 2; second < std::ssize(teaching); second += stride) {
            if (!isKnown(teaching[second]))
                continue;
            seconds.push_back(second);
            outcomes.push_back(teaching[second] == Consensus::anomaly ? 1 : 0);
        }
        cues.append(cuesAt(seconds, evidence, odds, used).values());
    }
};

/// Counts the words into the ranker, and gives each second the odds of its words as the other passages have them.
Rows rowsOf(std::span<const Heard> lessons, Ranker& ranker, int stride, const Job& job)
{
    const int delaySeconds = ranker.delaySeconds;
    // Whole recordings, if there are others to learn from: words such as a player's name do not carry over.
    const bool hasOthers = lessons.size() > 2 || ranker.events > 0;
    const int passageSeconds = hasOthers ? secondsIn(longestRecording) : 600;
    std::vector<std::vector<Passage>> passages;
    for (const Heard& heard : lessons) {
        for (const Passage& passage : passages.emplace_back(passagesOf(*heard.lesson, passageSeconds, delaySeconds))) {
            for (const auto& [word, count] : passage.counts.words)
                ranker.words.words[word].add(count);
            ranker.words.total.add(passage.counts.total);
        }
    }

    Rows rows;
    for (std::size_t index = 0; index < lessons.size() && !job.isCancelled(); ++index) {
        const auto& [lesson, reI, reA] = lessons[index];
        WordOdds odds;
        odds.fill(Curve(reI.size()));
        for (const Passage& passage : passages[index])
            ranker.words.addOdds(odds, passage.uses, passage.counts);
        if (hasOthers && !passages[index].empty())
            rows.novelties.push_back(
                ranker.words.noveltyOf(passages[index].front().uses, passages[index].front().counts));
        const Evidence evidence = lessons[index].evidence(delaySeconds);
        const Branches present = evidence.branches();
        rows.add(evidence, odds, present, lesson->teaching, stride);
        if (present == bothBranches) // so that it also serves chat alone
            rows.add(evidence, odds, {.audience = true}, lesson->teaching, 3 * stride);
        ranker.knowsChat = ranker.knowsChat || present.audience;
        ranker.knowsBoth = ranker.knowsBoth || present == bothBranches;
        ranker.knowsVideo = ranker.knowsVideo || (present.action && !present.audience);
    }
    keepCommonest(ranker.words);
    return rows;
}

/// From 0 to 1: how far the rows stand for whole recordings. Verdicts alone hold no calm second, and so cannot say how
/// a peak differs from one.
float breadthOf(const Matrix& cues)
{
    float calm = 0;
    for (int row = 0; row < cues.rows(); ++row)
        calm += cues.row(row)[labelFreeCue] < 0 ? 1.0F : 0.0F;
    return std::min(1.0F, 4 * calm / static_cast<float>(cues.rows()));
}

/// Before any label, the label-free score is the best guess, and every other cue is taken to matter little.
Logistic labelFreePrior(const Matrix& cues, float prevalence, float breadth)
{
    const float ridge = std::lerp(3000.0F, 300.0F, breadth);
    Logistic prior{std::vector<float>(cueCount), Matrix(cueCount, cueCount)};
    for (int cue = 0; cue < cueCount; ++cue) {
        double squares = 0;
        for (int row = 0; row < cues.rows(); ++row)
            squares += cues.row(row)[cue] * cues.row(row)[cue];
        prior.precision.row(cue)[cue] = ridge * std::max(static_cast<float>(squares / cues.rows()), 0.003F);
    }
    prior.weights[constantCue] = std::log(prevalence / (1 - prevalence));
    prior.weights[labelFreeCue] = 1.5F;
    prior.precision.row(constantCue)[constantCue] = 0.1F;
    prior.precision.row(labelFreeCue)[labelFreeCue] = 3 + (1e4F * (1 - breadth) * (1 - breadth));
    return prior;
}

/// From the linear part alone, which hardly fits its own data better than other data.
float bestThresholdOf(const Ranker& ranker, const Rows& rows)
{
    std::vector<Scored> seconds(rows.outcomes.size());
    for (int row = 0; row < rows.cues.rows(); ++row)
        seconds[row] = {ranker.scoreOf(ranker.linear.logitOf(rows.cues.row(row))), rows.outcomes[row] > 0};
    return Ranking(ranked(std::move(seconds))).bestThreshold();
}

} // namespace

Result<std::vector<Heard>> hear(std::span<const Lesson> lessons, const Model& model, const Job& job)
{
    std::vector<Heard> heard;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const Lesson& lesson = lessons[index];
        if (!lesson.teaches() || lesson.stream->branches() == Branches{})
            continue;
        UPROAR_TRY(errors, errorsOf(*lesson.stream, model, job.stepOf(message("Scoring"), index, lessons.size())));
        heard.push_back({&lesson, std::move(errors.reI), std::move(errors.reA)});
    }
    return heard;
}

Result<std::shared_ptr<const Ranker>> fitRanker(std::span<const Heard> lessons, int delaySeconds,
                                                std::shared_ptr<const Ranker> start, unsigned seed, const Job& job)
{
    int events = 0;
    std::ptrdiff_t known = 0;
    std::ptrdiff_t anomalous = 0;
    for (const Heard& heard : lessons) {
        events += static_cast<int>(eventsIn(heard.lesson->teaching).size());
        known += std::ranges::count_if(heard.lesson->teaching, isKnown);
        anomalous += std::ranges::count(heard.lesson->teaching, Consensus::anomaly);
    }
    if (start ? known == 0 : events < fewestEvents || known - anomalous < 60)
        return start;

    Ranker ranker = start ? *start : Ranker{.delaySeconds = delaySeconds};
    const Rows rows = rowsOf(lessons, ranker, std::max(3, static_cast<int>(known / mostRows) + 1), job);
    if (job.isCancelled())
        return cancelled();
    if (rows.outcomes.empty())
        return start;
    const float breadth = breadthOf(rows.cues);
    if (!start) { // an update keeps these, since the older trees correct what they gave
        ranker.prevalence = static_cast<float>(anomalous) / static_cast<float>(known);
        ranker.linearShare = 1 - (0.5F * breadth * std::min(1.0F, static_cast<float>(events) / plentyOfEvents));
        ranker.linear = labelFreePrior(rows.cues, ranker.prevalence, breadth);
    }
    ranker.linear = fitLogistic(ranker.linear, rows.cues, rows.outcomes);
    ranker.events += events;
    const float share = static_cast<float>(events) / static_cast<float>(ranker.events);
    if (events > 0)
        ranker.threshold = std::lerp(ranker.threshold, std::max(bestThresholdOf(ranker, rows), 1.0F), share);
    if (std::ranges::any_of(rows.novelties, [](float one) { return one >= 0; }) && (!start || ranker.usualNovelty > 0))
        ranker.usualNovelty = std::lerp(ranker.usualNovelty, std::max(quantile(rows.novelties, 0.9), 0.05F), share);

    constexpr std::size_t mostTrees = 2000;
    const int trees = static_cast<int>(breadth * plentyOfEvents) * events / std::max(ranker.events, plentyOfEvents);
    if (trees > 0 && ranker.forest.roots.size() < mostTrees) {
        std::vector<double> logits(rows.outcomes.size());
        for (int row = 0; row < rows.cues.rows(); ++row)
            logits[row] = ranker.linearLogitOf(rows.cues.row(row)) + ranker.forest.logitOf(rows.cues.row(row));
        UPROAR_CHECK(boost(ranker.forest, rows.cues, rows.outcomes, logits, trees, seed, job.part(0.5, 1)));
    }
    return std::make_shared<const Ranker>(std::move(ranker));
}

} // namespace uproar
