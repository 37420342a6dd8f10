#include "detect/chat_signature.h"

#include "detect/combine_hashes.h"

#include <map>
#include <unordered_map>

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr std::array<std::size_t, 2> anchorRunLengths{1, 6};
constexpr std::size_t maxTrackedHashes = 2048;
constexpr std::size_t maxChatsPerHash = 16; // a text in more chats than this is a commonplace
constexpr std::ptrdiff_t minMatchedAnchors = 8;
constexpr MediaTime offsetTolerance = 2s;

ChatSignature::Sample sampleAnchors(std::span<const Comment> comments, std::span<const std::uint64_t> textHashes,
                                    std::size_t runLength)
{
    std::map<std::uint64_t, std::optional<MediaTime>> lowest; // without a time if the hash has come twice
    for (const auto& [comment, run] :
         std::views::zip(comments, std::views::slide(textHashes, static_cast<std::ptrdiff_t>(runLength)))) {
        const std::uint64_t hash = combineHashes(run);
        if (lowest.size() == maxTrackedHashes && hash > lowest.rbegin()->first)
            continue;
        if (const auto [entry, isNew] = lowest.try_emplace(hash, comment.time); !isNew)
            entry->second.reset();
        if (lowest.size() > maxTrackedHashes)
            lowest.erase(std::prev(lowest.end()));
    }
    ChatSignature::Sample sample;
    for (const auto& [hash, time] : lowest) {
        if (time && sample.size < sample.anchors.size())
            sample.anchors[sample.size++] = {hash, *time};
    }
    return sample;
}

std::span<const ChatSignature::Anchor> getAnchors(const ChatSignature& signature, std::size_t sampleIndex)
{
    const ChatSignature::Sample& sample = signature.samples[sampleIndex];
    return std::span(sample.anchors).first(std::min(sample.size, sample.anchors.size()));
}

/// `offsets` has the time in `first` less that in `second`, for each anchor that they share.
std::optional<MediaTime> verifyOffset(const ChatSignature& first, const ChatSignature& second, std::size_t sampleIndex,
                                      std::vector<MediaTime> offsets)
{
    std::ranges::sort(offsets);
    const MediaTime offset = offsets[offsets.size() / 2];
    const auto matchedCount = std::ranges::count_if(
        offsets, [=](MediaTime other) { return std::chrono::abs(other - offset) <= offsetTolerance; });
    const std::uint64_t maxHash
        = std::min(getAnchors(first, sampleIndex).back().hash, getAnchors(second, sampleIndex).back().hash);
    const auto countComparable = [&](const ChatSignature& own, const ChatSignature& other, MediaTime shift) {
        return std::ranges::count_if(getAnchors(own, sampleIndex), [&](const ChatSignature::Anchor& anchor) {
            return anchor.hash <= maxHash && other.span.contains(anchor.time + shift);
        });
    };
    const auto comparableCount
        = std::min(countComparable(first, second, -offset), countComparable(second, first, offset));
    return matchedCount >= minMatchedAnchors && 2 * matchedCount >= comparableCount ? std::optional(offset)
                                                                                    : std::nullopt;
}

} // namespace

ChatSignature computeSignature(std::span<const Comment> comments)
{
    ChatSignature signature;
    if (comments.empty())
        return signature;
    signature.span = {comments.front().time, comments.back().time + 1us};
    const std::vector<std::uint64_t> textHashes(std::from_range,
                                                comments | std::views::transform(&Comment::text)
                                                    | std::views::transform(std::hash<std::string>()));
    for (auto [sample, runLength] : std::views::zip(signature.samples, anchorRunLengths))
        sample = sampleAnchors(comments, textHashes, runLength);
    return signature;
}

std::vector<ChatMatch> matchSignatures(std::span<const ChatSignature> signatures)
{
    using Pair = std::pair<std::size_t, std::size_t>;
    std::map<Pair, MediaTime> matchedOffsets;
    for (std::size_t sampleIndex = 0; sampleIndex < anchorRunLengths.size(); ++sampleIndex) {
        std::unordered_map<std::uint64_t, std::vector<std::pair<std::size_t, MediaTime>>> occurrences;
        for (std::size_t second = 0; second < signatures.size(); ++second) {
            std::map<std::size_t, std::vector<MediaTime>> offsetsByFirst;
            for (const auto [hash, time] : getAnchors(signatures[second], sampleIndex)) {
                auto& earlier = occurrences[hash];
                for (const auto& [first, firstTime] : earlier)
                    offsetsByFirst[first].push_back(firstTime - time);
                if (earlier.size() < maxChatsPerHash)
                    earlier.emplace_back(second, time);
            }
            for (const auto& [first, offsets] : offsetsByFirst) {
                if (std::ssize(offsets) < minMatchedAnchors)
                    continue;
                if (const auto offset = verifyOffset(signatures[first], signatures[second], sampleIndex, offsets))
                    matchedOffsets.try_emplace({first, second}, *offset);
            }
        }
    }
    std::vector<ChatMatch> matches;
    matches.reserve(matchedOffsets.size());
    for (const auto& [pair, offset] : matchedOffsets)
        matches.push_back({pair.first, pair.second, offset});
    return matches;
}

} // namespace uproar
