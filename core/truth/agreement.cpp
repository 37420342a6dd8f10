#include "truth/agreement.h"

#include <algorithm>
#include <future>
#include <ranges>
#include <set>

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr std::size_t mostAssessors = 200;
constexpr std::size_t fewestBlocks = 10;

/// Those who rated one recording, with their places among all raters. The people come first.
struct Panel {
    std::span<const Mark> marks;
    std::vector<Rating> ratings;
    std::vector<std::size_t> places;
    std::size_t people = 0;

    [[nodiscard]] std::vector<Track> opinions(std::size_t count, MediaTime bin) const
    {
        std::vector<Track> tracks;
        for (const Rating& rating : std::span(ratings).first(count))
            tracks.push_back(opinionsOf(rating, bin));
        return tracks;
    }
};

bool isVote(int value)
{
    return value >= opinion::normal;
}

double binsIn(TimeSpan span, MediaTime bin)
{
    return static_cast<double>(span.length() / bin);
}

Figure figureOf(std::optional<double> value, Message reason)
{
    return value ? Figure(*value) : std::unexpected(std::move(reason));
}

Message whyUndefined(double items, bool hasAnomaly, const char* ifEmpty)
{
    if (items == 0)
        return message(ifEmpty);
    return message(hasAnomaly ? "all of the shared time was marked, so agreement cannot be told from chance"
                              : "nothing was marked in the shared time, so agreement cannot be told from chance");
}

BinAgreement agreementAt(std::span<const Panel> panels, std::size_t people, MediaTime bin)
{
    Tally shared;
    Tally common;
    for (const Panel& panel : panels) {
        sweep(panel.opinions(panel.people, bin), [&](TimeSpan span, std::span<const int> opinions) {
            shared.add(opinions, binsIn(span, bin));
            if (std::cmp_equal(std::ranges::count_if(opinions, isVote), people))
                common.add(opinions, binsIn(span, bin));
        });
    }
    const auto figure = [&](const Tally& tally, std::optional<double> value, const char* ifEmpty) {
        return figureOf(value,
                        people < 2 ? message("it needs blind labels from at least two assessors")
                                   : whyUndefined(tally.items(), tally.shareOf(opinion::anomaly) > 0, ifEmpty));
    };
    return {bin,
            figure(shared, shared.alpha(), translatable("no time has been watched by two assessors")),
            figure(common, common.fleiss(),
                   translatable("no time has been watched by every assessor. The set-up can leave someone out")),
            shared.items(),
            common.items(),
            shared.shareOf(opinion::anomaly),
            shared.observed()};
}

/// Neighbouring bins are not independent, so whole blocks are drawn: ten minutes, or down to one where time is short.
void addInterval(Agreement& agreement, std::span<const Panel> panels)
{
    const MediaTime bin = agreement.headline.bin;
    const MediaTime shared = bin * static_cast<std::int64_t>(agreement.headline.sharedBins);
    const MediaTime wanted = std::clamp<MediaTime>(std::chrono::floor<std::chrono::minutes>(shared / 30), 1min, 10min);
    const MediaTime length = agreement.block = binsTouched({{}, wanted}, bin).end;
    std::vector<Tally> blocks;
    for (const Panel& panel : panels) {
        std::map<std::int64_t, Tally> own;
        sweep(panel.opinions(panel.people, bin), [&](TimeSpan span, std::span<const int> opinions) {
            while (std::ranges::count_if(opinions, isVote) >= 2 && span.begin < span.end) {
                const std::int64_t block = span.begin / length;
                const MediaTime end = std::min(span.end, (block + 1) * length);
                own[block].add(opinions, binsIn({std::exchange(span.begin, end), end}, bin));
            }
        });
        blocks.append_range(own | std::views::values);
    }
    if (!agreement.headline.alpha)
        agreement.interval = std::unexpected(agreement.headline.alpha.error());
    else if (blocks.size() < fewestBlocks)
        agreement.interval = std::unexpected(
            message("it needs %1 blocks of %2 s that two assessors watched", fewestBlocks, secondsIn(length)));
    else if (const std::optional<Interval> interval = bootstrapAlpha(blocks))
        agreement.interval = *interval;
    else
        agreement.interval = std::unexpected(message("too few blocks hold a label"));
}

Figure categoryAlpha(std::span<const Panel> panels, MediaTime bin)
{
    std::map<std::string_view, int> numbers;
    Tally tally;
    for (const Panel& panel : panels) {
        std::map<std::string_view, Track> byAssessor;
        for (const Mark& mark : panel.marks) {
            if (mark.kind == MarkKind::anomaly && !mark.isRuling && !mark.category.empty())
                byAssessor[mark.assessor].push_back(
                    {binsTouched(mark.span, bin), numbers.try_emplace(mark.category, numbers.size()).first->second});
        }
        std::vector<Track> tracks;
        for (auto& [name, labels] : byAssessor) {
            std::ranges::stable_sort(labels, {}, &Run::span);
            Track& track = tracks.emplace_back();
            for (Run run : labels) { // where someone's labels overlap, the earlier holds
                run.span.begin = std::max(run.span.begin, track.empty() ? MediaTime{} : track.back().span.end);
                if (run.span.begin < run.span.end)
                    track.push_back(run);
            }
        }
        sweep(tracks, [&](TimeSpan span, std::span<const int> values) { tally.add(values, binsIn(span, bin)); });
    }
    return figureOf(tally.alpha(),
                    message(tally.items() == 0 ? "no two assessors gave a category to the same time"
                                               : "only one category was used in the shared time"));
}

void addPairs(Agreement& agreement, std::span<const Panel> panels, const AgreementSettings& settings)
{
    const std::size_t raters = agreement.raters.size();
    std::vector<PairTable> tables(raters * raters);
    std::vector<EventMatch> events(tables.size());
    for (const Panel& panel : panels) {
        const std::size_t count = panel.ratings.size();
        const auto cell = [&](std::size_t a, std::size_t b) { return (panel.places[a] * raters) + panel.places[b]; };
        sweep(panel.opinions(count, settings.bin), [&](TimeSpan span, std::span<const int> opinions) {
            for (std::size_t a = 0; a < count; ++a) {
                for (std::size_t b = a + 1; b < count && isVote(opinions[a]); ++b) {
                    if (isVote(opinions[b]))
                        tables[cell(a, b)].counts[opinions[a]][opinions[b]] += binsIn(span, settings.bin);
                }
            }
        });
        for (std::size_t a = 0; a < count; ++a) {
            for (std::size_t b = a + 1; b < count; ++b)
                events[cell(a, b)] += matchEvents(panel.ratings[a], panel.ratings[b], settings.tolerance);
        }
    }
    for (std::size_t a = 0; a < raters; ++a) {
        for (std::size_t b = a + 1; b < raters; ++b) {
            const PairTable& table = tables[(a * raters) + b];
            const Message reason
                = whyUndefined(table.items(), table.counts[1][1] > 0, translatable("they watched nothing in common"));
            agreement.pairs.push_back({a, b, table.items(), figureOf(table.cohen(), reason), events[(a * raters) + b]});
            if (!agreement.raters[b].isModel())
                agreement.events += agreement.pairs.back().events;
        }
    }
}

void addRaterFigures(Agreement& agreement, std::span<const Panel> panels)
{
    std::vector<std::vector<double>> offsets(agreement.raters.size());
    for (const Panel& panel : panels) {
        std::vector<const Rating*> people;
        for (const Rating& rating : std::span(panel.ratings).first(panel.people))
            people.push_back(&rating);
        for (std::size_t index = 0; index < panel.ratings.size(); ++index)
            offsets[panel.places[index]].append_range(startOffsets(panel.ratings[index], people));
    }
    for (std::size_t place = 0; place < agreement.raters.size(); ++place) {
        double sum = 0;
        double count = 0;
        for (const PairAgreement& pair : agreement.pairs) {
            if (pair.kappa && (pair.b == place || (pair.a == place && !agreement.raters[pair.b].isModel()))) {
                sum += *pair.kappa * pair.bins;
                count += pair.bins;
            }
        }
        RaterAgreement& rater = agreement.raters[place];
        rater.meanKappa = count > 0 ? Figure(sum / count) : std::unexpected(message("no pair has a kappa"));
        rater.offset = !offsets[place].empty()
            ? Figure(medianOf(offsets[place]))
            : std::unexpected(message("no label starts within %1 s of someone else's", widestOffset.count()));
    }
}

} // namespace

Figure shareOf(EventMatch events)
{
    if (events.matched + events.unmatched == 0)
        return std::unexpected(message("no label lies in time that two of them watched"));
    return 2.0 * events.matched / ((2 * events.matched) + events.unmatched);
}

RaterAgreement Agreement::rater(const std::string& name) const
{
    const Figure none = std::unexpected(message("they have no blind labels"));
    const auto found = std::ranges::find(raters, name, &RaterAgreement::name);
    return found != raters.end() ? *found : RaterAgreement{name, none, none};
}

Result<Agreement> agreementOf(std::span<const Mark> marks, const AgreementSettings& settings,
                              const std::map<std::string, Rating>& model)
{
    std::map<std::string, std::size_t> places;
    for (const Mark& mark : marks) {
        if (!mark.isRuling)
            places.try_emplace(mark.assessor);
    }
    if (places.size() > mostAssessors)
        return failure("Agreement is limited to %1 assessors, and these labels have %2", mostAssessors, places.size());
    Agreement agreement;
    for (auto& [name, place] : places) {
        place = agreement.raters.size();
        agreement.raters.push_back({name});
    }
    if (!model.empty())
        agreement.raters.emplace_back();

    std::vector<Panel> panels;
    for (const std::span<const Mark> own : byRecording(marks)) {
        Panel& panel = panels.emplace_back(own);
        for (auto& [name, rating] : ratingsOf(own)) {
            if (!places.contains(name))
                continue;
            panel.ratings.push_back(std::move(rating));
            panel.places.push_back(places[name]);
        }
        panel.people = panel.ratings.size();
        if (const auto rated = model.find(own.front().recording); rated != model.end()) {
            panel.ratings.push_back(rated->second);
            panel.places.push_back(places.size());
        }
    }

    auto bySize = std::async(std::launch::async, [&] {
        std::vector<BinAgreement> figures;
        for (const MediaTime bin : std::set<MediaTime>{1s, 2s, 5s, 10s, settings.bin})
            figures.push_back(agreementAt(panels, places.size(), bin));
        return figures;
    });
    agreement.categoryAlpha = categoryAlpha(panels, settings.bin);
    addPairs(agreement, panels, settings);
    addRaterFigures(agreement, panels);
    agreement.bySize = bySize.get();
    agreement.headline = *std::ranges::find(agreement.bySize, settings.bin, &BinAgreement::bin);
    addInterval(agreement, panels);
    return agreement;
}

} // namespace uproar
