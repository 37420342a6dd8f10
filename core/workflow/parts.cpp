#include "workflow/parts.h"

#include "chat/chat_file.h"
#include "media/video_file.h"

#include <QFileInfo>

#include <ranges>

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// A pair's place among those that may be parts of the same broadcast.
struct Candidate {
    std::string series; // empty if nothing suggests that it is a part
    MediaTime start{}; // on a clock that the series shares
    std::optional<int> number;
    MediaTime precision = shortestGap;
    FilePair pair;
    std::size_t place = 0; // of its series in the list
};

Candidate candidateOf(FilePair pair)
{
    const std::string stem = stemOf(pair.mainFile());
    // A recorder may leave each part in two containers.
    const std::string place
        = folderOf(pair.mainFile()) + '/' + QFileInfo(QString::fromStdString(pair.video)).suffix().toStdString();
    if (const std::optional<PartNumber> part = partNumberIn(stem); part && !pair.video.empty())
        return {place + "/part/" + part->series, {}, part->number, {}, std::move(pair)};
    const std::optional<NameStamp> stamp = stampIn(stem);
    if (!stamp || !stamp->hasSeconds) {
        const ChatOrigin origin = previewChat(pair.chat, {}).chat.value_or(Chat()).origin;
        if (origin.zero && !origin.room.empty())
            return {place + "/room/" + origin.room, origin.zero->time_since_epoch(), {}, shortestGap, std::move(pair)};
    }
    if (!stamp)
        return {.pair = std::move(pair)};
    return {place + "/name/" + stamp->series,
            stamp->time.time_since_epoch(),
            {},
            stamp->hasSeconds ? shortestGap : shortestGap + 60s,
            std::move(pair)};
}

/// How long after the end of one the next began, if it continues it.
std::optional<MediaTime> pauseBetween(const Candidate& before, const Candidate& next, const Job& job)
{
    const MediaTime apart = next.start - before.start;
    if (next.series.empty() || next.series != before.series
        || (next.number ? *next.number != *before.number + 1 : apart <= 0s || apart > 24h))
        return std::nullopt;
    MediaTime length{};
    if (before.pair.video.empty()) {
        length = readChat(before.pair.chat, {}, {job.stop}).transform(&Chat::end).value_or(MediaTime{});
    } else {
        const Result<VideoInfo> first = probeVideo(before.pair.video);
        const Result<VideoInfo> second = probeVideo(next.pair.video);
        if (!first || !second || first->coding != second->coding)
            return std::nullopt;
        if (next.number)
            return MediaTime{};
        // The header is wrong in a file that its recorder has not repaired.
        const MediaTime pause = apart - first->duration;
        const bool isDoubtful = first->duration == 0s || pause < -before.precision
            || (!first->seeksExactly && pause > longestGap && apart < 2h);
        length = isDoubtful ? surveyVideo(before.pair.video, job).value_or(VideoSurvey()).duration : first->duration;
    }
    // A live stream starts some seconds in the past, so parts may seem to overlap.
    const MediaTime pause = apart - length;
    const bool continues
        = length > 0s && pause <= longestGap && -pause <= std::min<MediaTime>(length / 2, before.precision + 30s);
    return continues ? std::optional(pause) : std::nullopt;
}

} // namespace

Pairing withPartsJoined(Pairing pairing, const Job& job)
{
    if (pairing.pairs.size() < 2)
        return pairing;
    std::vector<Candidate> candidates;
    std::map<std::string, std::size_t> firstOfSeries;
    for (FilePair& pair : std::exchange(pairing.pairs, {})) {
        const std::size_t index = candidates.size();
        Candidate& candidate
            = candidates.emplace_back(job.isCancelled() ? Candidate{.pair = pair} : candidateOf(std::move(pair)));
        candidate.place
            = candidate.series.empty() ? index : firstOfSeries.try_emplace(candidate.series, index).first->second;
    }
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& one) { return std::tuple(one.place, one.start, one.number); });

    std::vector<FilePair> unreadable; // they must not part their neighbours

    const Candidate* before = nullptr;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        Candidate& candidate = candidates[index];
        if (!candidate.series.empty() && !candidate.pair.video.empty() && !probeVideo(candidate.pair.video)) {
            unreadable.push_back(candidate.pair);
            continue;
        }
        const Job step = job.stepOf(message("Looking for the parts of each broadcast"), index, candidates.size());
        if (const auto pause
            = before != nullptr && !job.isCancelled() ? pauseBetween(*before, candidate, step) : std::nullopt)
            candidate.pair.continuesAfter = *pause < candidate.precision && candidate.precision > shortestGap
                ? 0s
                : candidate.start - before->start;
        before = &candidate;
        pairing.pairs.push_back(candidate.pair);
    }
    pairing.pairs.append_range(unreadable);
    return pairing;
}

std::vector<std::span<const FilePair>> recordingsIn(const Pairing& pairing)
{
    std::vector<std::span<const FilePair>> recordings;
    for (const auto parts : pairing.pairs | std::views::chunk_by([](const FilePair&, const FilePair& next) {
                                return next.continuesAfter.has_value();
                            }))
        recordings.emplace_back(parts);
    return recordings;
}

std::string nameOf(std::span<const FilePair> parts)
{
    const std::string stem = stemOf(parts.front().mainFile());
    const std::optional<PartNumber> part = parts.size() > 1 ? partNumberIn(stem) : std::nullopt;
    return part && !part->series.empty() ? part->series : stem;
}

} // namespace uproar
