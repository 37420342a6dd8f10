#include "workflow/model_parts.h"

#include "detect/drift.h"
#include "detect/normal.h"
#include "detect/ranker.h"
#include "detect/weak_detector.h"
#include "workflow/cbor.h"

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

bool areFinite(std::span<const float> values)
{
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

template <class Map>
auto sortedKeysOf(const Map& map)
{
    auto keys = map | std::views::keys | std::ranges::to<std::vector>();
    std::ranges::sort(keys);
    return keys;
}

QCborMap cborOf(const Ranker& ranker)
{
    const std::vector<std::uint32_t> words = sortedKeysOf(ranker.words.words);
    std::vector<float> counts;
    const auto addCount = [&](const WordCounts::Count& count) {
        counts.insert(counts.end(), {count.uses, count.afterLabel[0], count.afterLabel[1]});
    };
    for (const std::uint32_t word : words)
        addCount(ranker.words.words.at(word));
    addCount(ranker.words.total);
    const auto column = [&](auto member) {
        return packed(ranker.forest.nodes | std::views::transform(member) | std::ranges::to<std::vector>());
    };
    return {{u"words"_s, packed(words)},
            {u"counts"_s, packed(counts)},
            {u"weights"_s, packed(ranker.linear.weights)},
            {u"precision"_s, packed(ranker.linear.precision.values())},
            {u"linear_share"_s, ranker.linearShare},
            {u"roots"_s, packed(ranker.forest.roots)},
            {u"node_cues"_s, column(&Forest::Node::cue)},
            {u"node_values"_s, column(&Forest::Node::value)},
            {u"node_others"_s, column(&Forest::Node::other)},
            {u"prevalence"_s, ranker.prevalence},
            {u"events"_s, ranker.events},
            {u"delay"_s, ranker.delaySeconds},
            {u"threshold"_s, ranker.threshold},
            {u"novelty"_s, ranker.usualNovelty},
            {u"chat"_s, ranker.knowsChat},
            {u"video"_s, ranker.knowsVideo},
            {u"both"_s, ranker.knowsBoth}};
}

bool read(const QCborValue& from, WordCounts& to)
{
    const auto words = unpacked<std::uint32_t>(from[u"words"_s]);
    const auto counts = unpacked<float>(from[u"counts"_s]);
    if (counts.size() != 3 * (words.size() + 1) || !areFinite(counts))
        return false;
    for (std::size_t index = 0; index <= words.size(); ++index)
        (index < words.size() ? to.words[words[index]] : to.total)
            = WordCounts::Count{counts[3 * index], {counts[(3 * index) + 1], counts[(3 * index) + 2]}};
    return true;
}

bool read(const QCborValue& from, Forest& to)
{
    const auto cues = unpacked<int>(from[u"node_cues"_s]);
    const auto values = unpacked<float>(from[u"node_values"_s]);
    const auto others = unpacked<int>(from[u"node_others"_s]);
    if (values.size() != cues.size() || others.size() != cues.size() || !areFinite(values))
        return false;
    for (int at = 0; at < std::ssize(cues); ++at) {
        if (cues[at] >= cueCount || (cues[at] >= 0 && (others[at] <= at || others[at] >= std::ssize(cues))))
            return false;
        to.nodes.push_back({cues[at], values[at], others[at]});
    }
    to.roots = unpacked<int>(from[u"roots"_s]);
    return std::ranges::all_of(to.roots, [&](int root) { return root >= 0 && root < std::ssize(cues); });
}

bool read(const QCborValue& from, Ranker& to)
{
    const auto precision = unpacked<float>(from[u"precision"_s]);
    to = {.linear = {unpacked<float>(from[u"weights"_s]), Matrix(0, cueCount)},
          .linearShare = static_cast<float>(from[u"linear_share"_s].toDouble()),
          .prevalence = static_cast<float>(from[u"prevalence"_s].toDouble()),
          .events = static_cast<int>(from[u"events"_s].toInteger()),
          .delaySeconds = static_cast<int>(std::clamp(from[u"delay"_s].toInteger(), 0LL, 600LL)),
          .threshold = static_cast<float>(from[u"threshold"_s].toDouble()),
          .usualNovelty = static_cast<float>(from[u"novelty"_s].toDouble()),
          .knowsChat = from[u"chat"_s].toBool(),
          .knowsVideo = from[u"video"_s].toBool(),
          .knowsBoth = from[u"both"_s].toBool()};
    to.linear.precision.append(precision);
    return to.linear.weights.size() == cueCount && std::ssize(precision) == cueCount * cueCount && areFinite(precision)
        && areFinite(to.linear.weights) && to.prevalence > 0 && to.prevalence < 1 && to.events > 0
        && read(from, to.words) && read(from, to.forest);
}

QCborMap cborOf(const WeakDetector& weak)
{
    QCborArray members;
    for (const std::vector<float>& member : weak.model.members)
        members.append(packed(member));
    return {{u"centre"_s, packed(weak.model.centre)},
            {u"scale"_s, packed(weak.model.scale)},
            {u"members"_s, members},
            {u"video"_s, weak.knows.action},
            {u"chat"_s, weak.knows.audience},
            {u"delay"_s, weak.delaySeconds},
            {u"usual"_s, weak.usual},
            {u"share"_s, weak.share}};
}

bool read(const QCborValue& from, WeakDetector& to)
{
    to = {{MilKind::pointwise, unpacked<float>(from[u"centre"_s]), unpacked<float>(from[u"scale"_s])},
          {from[u"video"_s].toBool(), from[u"chat"_s].toBool()},
          static_cast<int>(std::clamp(from[u"delay"_s].toInteger(), 0LL, 600LL)),
          static_cast<float>(from[u"usual"_s].toDouble()),
          static_cast<float>(from[u"share"_s].toDouble())};
    for (const QCborValue member : from[u"members"_s].toArray())
        to.model.members.push_back(unpacked<float>(member));
    return to.model.centre.size() <= WeakDetector::featureShares().size() && to.model.isWhole() && to.usual > 0
        && to.share >= 0 && to.share <= 1;
}

QCborMap cborOf(const History& whole)
{
    const Targets& history = whole.quiet;
    auto words = std::ranges::to<std::vector>(whole.words);
    std::ranges::sort(words);
    QCborArray segments;
    for (int index = 0; index < history.segments.size(); ++index)
        segments.append(QCborArray{packed(history.segments.action(index)), packed(history.segments.audience(index))});
    return {{u"segments"_s, segments}, {u"targets"_s, packed(history.targets)}, {u"words"_s, packed(words)}};
}

bool read(const QCborValue& from, History& whole)
{
    whole.words.insert_range(unpacked<std::uint32_t>(from[u"words"_s]));
    Targets& to = whole.quiet;
    for (const QCborValue segment : from[u"segments"_s].toArray()) {
        const auto action = unpacked<float>(segment[0]);
        const auto audience = unpacked<float>(segment[1]);
        if ((!action.empty() && action.size() != actionSize) || (!audience.empty() && audience.size() != audienceSize))
            return false;
        to.segments.append(action, audience);
    }
    to.targets = unpacked<int>(from[u"targets"_s]);
    return std::ranges::is_sorted(to.targets)
        && (to.targets.empty() || (to.targets.front() >= historyReach && to.targets.back() < to.segments.size()));
}

QCborMap cborOf(const WordTable& table)
{
    const std::vector<std::uint64_t> words = sortedKeysOf(table.entries);
    std::vector<std::int8_t> vectors;
    for (const std::uint64_t word : words)
        vectors.append_range(table.entries.at(word));
    return {
        {u"name"_s, QString::fromStdString(table.name)}, {u"words"_s, packed(words)}, {u"vectors"_s, packed(vectors)}};
}

bool read(const QCborValue& from, WordTable& to)
{
    const auto words = unpacked<std::uint64_t>(from[u"words"_s]);
    const auto vectors = unpacked<std::int8_t>(from[u"vectors"_s]);
    if (vectors.size() != words.size() * wordVectorSize)
        return false;
    to.name = from[u"name"_s].toString().toStdString();
    for (std::size_t index = 0; index < words.size(); ++index)
        std::copy_n(&vectors[index * wordVectorSize], wordVectorSize, to.entries[words[index]].begin());
    return true;
}

template <class Part>
bool readPart(const StoredModel& stored, const char* name, std::shared_ptr<const Part>& to)
{
    const auto found = stored.parts.find(name);
    if (found == stored.parts.end())
        return true;
    const auto part = std::make_shared<Part>();
    to = part;
    return read(decoded(found->second), *part);
}

} // namespace

void writeParts(const Model& model, StoredModel& stored)
{
    if (model.ranker)
        stored.parts["ranker"] = encoded(cborOf(*model.ranker));
    if (model.weak)
        stored.parts["weak"] = encoded(cborOf(*model.weak));
    if (model.history)
        stored.parts["history"] = encoded(cborOf(*model.history));
    if (model.words)
        stored.parts["words"] = encoded(cborOf(*model.words));
}

bool readParts(const StoredModel& stored, Model& model)
{
    return readPart(stored, "ranker", model.ranker) && readPart(stored, "history", model.history)
        && readPart(stored, "words", model.words) && readPart(stored, "weak", model.weak);
}

} // namespace uproar
