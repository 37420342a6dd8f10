#include "truth/disagreements.h"

#include "base/span_set.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace uproar {
namespace {

struct Stretch {
    TimeSpan span;
    std::vector<int> opinions;
};

MediaTime longestSplit(std::span<const Stretch> episode)
{
    MediaTime longest{};
    MediaTime running{};
    for (const Stretch& stretch : episode) {
        running = std::ranges::contains(stretch.opinions, opinion::normal) ? running + stretch.span.length() : 0s;
        longest = std::max(longest, running);
    }
    return longest;
}

TimeSpan coreOf(std::span<const Stretch> episode, std::ptrdiff_t markers)
{
    const auto votes = [](const Stretch& stretch) { return std::ranges::count(stretch.opinions, opinion::anomaly); };
    const auto needed = std::min((markers + 1) / 2, votes(*std::ranges::max_element(episode, {}, votes)));
    const auto isEnough = [&](const Stretch& stretch) { return votes(stretch) >= needed; };
    return {std::ranges::find_if(episode, isEnough)->span.begin,
            std::ranges::find_last_if(episode, isEnough).front().span.end};
}

Disagreement describe(std::span<const Stretch> episode, std::span<const std::string> names, const Rating& rulings)
{
    Disagreement found{.span = {episode.front().span.begin, episode.back().span.end}};
    for (std::size_t rater = 0; rater < names.size(); ++rater) {
        MediaTime normal{};
        bool hasMarked = false;
        for (const Stretch& stretch : episode) {
            normal += stretch.opinions[rater] == opinion::normal ? stretch.span.length() : 0s;
            hasMarked = hasMarked || stretch.opinions[rater] == opinion::anomaly;
        }
        if (hasMarked)
            found.marked.push_back(names[rater]);
        else if (2 * normal >= found.span.length())
            found.passed.push_back(names[rater]);
    }
    found.core = coreOf(episode, std::ssize(found.marked));
    if (without(std::span(&found.span, 1), rulings.seen).empty())
        found.ruling = overlapping(rulings.labelled, found.span).empty() ? Disagreement::Ruling::normal
                                                                         : Disagreement::Ruling::anomaly;
    return found;
}

void addFromRecording(std::vector<Disagreement>& all, std::span<const Mark> marks, MediaTime tolerance)
{
    std::map<std::string, Rating> ratings = ratingsOf(marks);
    const Rating rulings = ratings[{}];
    ratings.erase(std::string());
    std::vector<std::string> names;
    std::vector<Track> tracks;
    for (const auto& [name, rating] : ratings) {
        names.push_back(name);
        tracks.push_back(opinionsOf(rating, 1s));
    }

    std::vector<Stretch> episode;
    const auto finish = [&] {
        if (episode.empty())
            return;
        Disagreement found = describe(episode, names, rulings);
        found.recording = marks.front().recording;
        if (!found.passed.empty() || longestSplit(episode) > tolerance)
            all.push_back(std::move(found));
        episode.clear();
    };
    sweep(tracks, [&](TimeSpan span, std::span<const int> opinions) {
        if (!std::ranges::contains(opinions, opinion::anomaly))
            return;
        if (!episode.empty() && episode.back().span.end < span.begin)
            finish();
        episode.push_back({span, {opinions.begin(), opinions.end()}});
    });
    finish();
}

} // namespace

std::vector<Disagreement> disagreementsIn(std::span<const Mark> marks, MediaTime tolerance)
{
    std::vector<Disagreement> all;
    for (const std::span<const Mark> own : byRecording(marks))
        addFromRecording(all, own, tolerance);
    return all;
}

int openIn(std::span<const Disagreement> disagreements)
{
    return static_cast<int>(std::ranges::count(disagreements, Disagreement::Ruling::open, &Disagreement::ruling));
}

} // namespace uproar
