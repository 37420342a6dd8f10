#include "exchange/readers.h"
#include "exchange/writers.h"

#include <format>
#include <set>

namespace uproar {
namespace {

constexpr int mostRows = 20'000'000;

/// Each assessor's opinions, and then the consensus in the same values.
std::vector<Track> tracksOf(std::span<const Mark> marks, const std::set<std::string>& assessors, MediaTime bin,
                            VoteRule rule)
{
    std::map<std::string, Rating> ratings = ratingsOf(marks);
    std::vector<Track> tracks;
    tracks.reserve(assessors.size() + 1);
    for (const std::string& name : assessors)
        tracks.push_back(opinionsOf(ratings[name], bin));
    for (Run& run : tracks.emplace_back(consensusTrack(marks, rule, bin))) {
        const auto value = static_cast<Consensus>(run.value);
        run.value = value == Consensus::disputed ? opinion::unsure : int{value == Consensus::anomaly};
    }
    return tracks;
}

} // namespace

Result<BinMatrix> binMatrixOf(std::span<const LabelledRecording> recordings, MediaTime bin, VoteRule rule)
{
    std::set<std::string> assessors;
    std::int64_t rows = 0;
    for (const LabelledRecording& labelled : recordings) {
        for (const Mark& mark : labelled.marks)
            assessors.insert(mark.assessor);
        for (const Run& run : consensusTrack(labelled.marks, rule, bin))
            rows += run.span.length() / bin;
    }
    if (rows > mostRows)
        return failure("The matrix would have %1 rows, over the limit of %2. Choose larger bins", rows, mostRows);
    assessors.erase(std::string()); // the rulings

    std::string text = "recording,start,end";
    for (const std::string& name : assessors)
        text += ',' + textCell(name);
    text += ",consensus\n";
    for (const LabelledRecording& labelled : recordings) {
        const std::string name = textCell(labelled.name);
        sweep(tracksOf(labelled.marks, assessors, bin, rule), [&](TimeSpan span, std::span<const int> values) {
            std::string cells;
            for (const int value : values)
                cells += value < 0 ? ",NA" : std::format(",{}", value);
            for (MediaTime begin = span.begin; begin < span.end; begin += bin)
                text.append(name)
                    .append(1, ',')
                    .append(secondsText(begin))
                    .append(1, ',')
                    .append(secondsText(begin + bin))
                    .append(cells)
                    .append(1, '\n');
        });
    }
    return BinMatrix{std::move(text), static_cast<int>(rows)};
}

} // namespace uproar
