#include "learn/trial.h"

namespace uproar {

Trial compare(std::span<const Lesson> judges, const Detections& before, const Detections& after)
{
    std::vector<const Lesson*> usable;
    for (const Lesson& lesson : judges) {
        if (hasBothKinds(lesson.truth) && before.contains(lesson.recording) && after.contains(lesson.recording))
            usable.push_back(&lesson);
    }

    constexpr int enoughRecordings = 8;
    constexpr int wantedPairs = 12;
    constexpr int shortestBlock = 240; // shorter ones would not be independent
    Trial trial{.recordings = static_cast<int>(usable.size())};
    double totalSeconds = 0;
    for (const Lesson* lesson : usable)
        totalSeconds += countJudgedSeconds(lesson->truth);
    // Any pair with a gain can halve the test's p-value, however little it weighs, so a glance makes no pair.
    const auto makesPairs = [&](const Lesson* lesson) {
        return countJudgedSeconds(lesson->truth)
            >= std::clamp<double>(0.1 * totalSeconds / trial.recordings, 60, shortestBlock);
    };
    const auto pairedCount = static_cast<int>(std::ranges::count_if(usable, makesPairs));
    std::vector<double> gains; // each times its share of the judged time
    for (const Lesson* lesson : usable) {
        const auto rankingOf = [&](const Detections& side, TimeSpan span) {
            return Ranking(scoredIn(side.at(lesson->recording).score, lesson->truth, span));
        };
        const double judgedSeconds = countJudgedSeconds(lesson->truth);
        trial.before += rankingOf(before, lesson->whole()).averagePrecision() * judgedSeconds / totalSeconds;
        trial.after += rankingOf(after, lesson->whole()).averagePrecision() * judgedSeconds / totalSeconds;
        if (!makesPairs(lesson))
            continue;
        const int most = pairedCount >= enoughRecordings ? 1 : (wantedPairs + pairedCount - 1) / pairedCount;
        for (const TimeSpan block :
             blocksOf(lesson->truth, std::clamp(static_cast<int>(judgedSeconds) / shortestBlock, 1, most))) {
            const double weight
                = countJudgedSeconds(std::span(lesson->truth).subspan(secondOf(block.begin), secondsIn(block.length())))
                / totalSeconds;
            if (const Ranking old = rankingOf(before, block); old.hasBothKinds())
                gains.push_back(weight * (rankingOf(after, block).averagePrecision() - old.averagePrecision()));
        }
    }
    trial.pairs = static_cast<int>(gains.size());
    trial.chance = pairedTest(gains);
    return trial;
}

} // namespace uproar
