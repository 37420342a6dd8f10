#include "detect/audience.h"

#include "base/piles.h"
#include "base/service_bots.h"
#include "base/span_set.h"
#include "text/sentiment.h"

#include <cmath>
#include <utility>

namespace uproar {
namespace {

constexpr int window = 5; // seconds in each count
constexpr double memorySeconds = 1800;
constexpr float lowestUsualRate = 0.1F;
constexpr float warmUpSeconds = 100;
constexpr float senderMemorySeconds = 15;

/// Replies, links and bot commands.
bool isConversation(std::string_view text)
{
    const bool command = text.size() > 1 && text[0] == '!' && text[1] != '!';
    return command || text.contains('@') || text.contains("http");
}

/// The length of what is said: an emote written ten times is as short as one.
float lengthOf(const Tokens& tokens)
{
    std::vector<std::u32string_view> distinct(tokens.words.begin(), tokens.words.end());
    std::ranges::sort(distinct);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    std::size_t length = 0;
    for (const std::u32string_view word : distinct)
        length += word.size() + 1;
    return static_cast<float>(length);
}

} // namespace

bool Audience::hasGapIn(int first, int end) const
{
    return !overlapping(gaps, {std::chrono::seconds(first), std::chrono::seconds(end)}).empty();
}

ChatSignals::Remark AudienceStream::hear(const Comment& comment, const Tokens& tokens)
{
    ChatSignals::Remark remark{comment.time,     comment.text,
                               tokens,           isServiceBot(comment.sender) ? 0.0F : 1.0F,
                               lengthOf(tokens), isConversation(comment.text)};
    if (!comment.sender.empty()) {
        Sender& sender = m_senders[comment.sender];
        if (sender.load > 0)
            remark.silence = comment.time - sender.last;
        sender.load *= std::exp(-static_cast<float>(toSeconds(comment.time - sender.last)) / senderMemorySeconds);
        remark.voice /= 1 + (sender.load * sender.load);
        sender = {comment.time, sender.load + 1};
    }
    return remark;
}

std::span<const Exclusion> AudienceStream::addSecond(std::span<const Comment> comments,
                                                     std::span<const std::span<const Comment>> piles)
{
    const auto isInPile = [piles](const Comment& comment) {
        const auto pile
            = std::ranges::upper_bound(piles, &comment, {}, [](auto one) { return std::to_address(one.end()); });
        return pile != piles.end() && pile->data() <= &comment;
    };
    for (const auto& [comment, record] : std::views::zip(comments, m_filter.addSecond(comments))) {
        const bool isScored = record.exclusion == Exclusion::none && !isInPile(comment)
            && !m_audience.hasGapIn(record.second, record.second + 1);
        m_contributions.push_back({record.second, isScored ? addComment(comment, record.tokens) : 0});
        m_audience.exclusions.push_back(record.exclusion);
    }
    return std::span(m_audience.exclusions).last(comments.size());
}

float AudienceStream::addComment(const Comment& comment, const Tokens& tokens)
{
    const int second = secondOf(comment.time);
    completeUpTo(second - audienceLookAhead);
    const ChatSignals::Remark remark = hear(comment, tokens);
    if (m_listening.takesSignals)
        m_audience.signals.add(remark);
    constexpr float shortLength = 4;
    const float weight = remark.voice * std::sqrt(shortLength / std::max(remark.length, shortLength))
        * (remark.isConversation ? 0.3F : 1);
    const WordVector words = commentVector(tokens, m_listening.words);
    const float sentiment = polarity(tokens);
    Bin& bin = m_bins[second - m_completed + audienceLookAhead];
    bin.weight += weight;
    for (int index = 0; index < wordVectorSize; ++index)
        bin.content[index] += weight * words[index];
    bin.content[wordVectorSize + (sentiment < 0 ? 1 : 0)] += weight * std::abs(sentiment);
    m_weights += weight;
    m_squaredWeights += weight * weight;
    return weight;
}

void AudienceStream::completeUpTo(int seconds)
{
    while (m_completed < seconds)
        completeSegment();
}

void AudienceStream::completeSegment()
{
    // Silence in a gap would make the chat on either side of it a surprise.
    if (m_audience.hasGapIn(m_completed + audienceLookAhead, m_completed + audienceLookAhead + 1)) {
        m_bins.back() = m_lately;
    } else {
        const float share = 1 / static_cast<float>(std::min(m_completed + 1, 30));
        m_lately.weight = std::lerp(m_lately.weight, m_bins.back().weight, share);
        std::ranges::transform(m_lately.content, m_bins.back().content, m_lately.content.begin(),
                               [share](float mean, float now) { return mean + (share * (now - mean)); });
    }
    const bool isInGap = m_audience.hasGapIn(m_completed, m_completed + 1);
    const float weight = isInGap ? 0 : m_bins[audienceLookAhead].weight;
    constexpr double kept = 1 - (1 / memorySeconds);
    // Neither the time before the first comment nor a gap says anything about the audience.
    if ((weight > 0 || m_trailingSeconds > 0) && !isInGap) {
        m_trailingWeight = (m_trailingWeight * kept) + weight;
        m_trailingSeconds = (m_trailingSeconds * kept) + 1;
    }
    const auto trailing = static_cast<float>(m_trailingWeight / std::max(m_trailingSeconds, 1.0));
    // Viewers are still arriving in the first minutes, so the rate seen so far understates the usual one.
    const float caution = 1 + (warmUpSeconds / (static_cast<float>(m_trailingSeconds) + 30));
    const float usual = std::max(trailing, lowestUsualRate) * caution;

    std::array<float, audienceSize> features{};
    const float countScale = 1 / (window * usual * std::sqrt(float{audienceCounts}));
    for (int count = 0; count < audienceCounts; ++count) {
        for (int offset = 0; offset < window; ++offset)
            features[count] += m_bins[count + offset].weight * countScale;
    }
    for (int offset = 0; offset < window; ++offset) {
        const Bin& bin = m_bins[audienceLookAhead - (window / 2) + offset];
        for (std::size_t index = 0; index < bin.content.size(); ++index)
            features[audienceCounts + index] += bin.content[index] / (window * usual);
    }
    float rate = 0;
    for (const Bin& bin : m_bins)
        rate += bin.weight / static_cast<float>(m_bins.size());

    m_audience.features.append(features);
    m_audience.weight.push_back(weight);
    m_audience.usual.push_back(usual);
    m_audience.excitement.push_back(rate / std::max(trailing, lowestUsualRate));
    m_bins.pop_front();
    m_bins.emplace_back();
    ++m_completed;
}

void AudienceStream::applyLateExclusions()
{
    Curve& weights = m_audience.weight;
    m_audience.withdrawnWeight.resize(weights.size());
    for (const auto [index, reason] : m_filter.takeLateExclusions()) {
        m_audience.exclusions[index] = reason;
        const auto [second, weight] = m_contributions[index];
        m_weights -= weight;
        m_squaredWeights -= weight * weight;
        if (second >= std::ssize(weights))
            continue;
        constexpr float roundingError = 1e-4F;
        weights[second] = weights[second] - weight > roundingError ? weights[second] - weight : 0;
        m_audience.withdrawnWeight[second] += weight;
    }
}

void AudienceStream::flattenChants()
{
    const TimeSpan whole{{}, std::chrono::seconds(m_audience.seconds())};
    for (const TimeSpan chant : within(united(m_filter.takeChants()), {{whole}})) {
        for (int second = secondOf(chant.begin); second < secondOf(chant.end); ++second) {
            float& weight = m_audience.weight[second];
            const float excess = weight - (weight / std::max(1.0F, m_audience.excitement[second]));
            weight -= excess;
            m_audience.withdrawnWeight[second] += excess;
        }
    }
}

Audience AudienceStream::take() &&
{
    applyLateExclusions();
    flattenChants();
    m_audience.dispersion = dispersion();
    if (m_listening.takesSignals)
        m_audience.signals.resize(m_audience.seconds());
    return std::move(m_audience);
}

Audience AudienceStream::drain()
{
    constexpr int forgotten = 600; // by when a sender's load is lost in rounding
    if (m_completed >= m_forgotAt + forgotten) {
        m_forgotAt = m_completed;
        std::erase_if(m_senders,
                      [this](const auto& entry) { return secondOf(entry.second.last) < m_completed - forgotten; });
    }
    m_contributions.clear();
    m_audience.exclusions.clear();
    std::ignore = m_filter.takeLateExclusions(); // their seconds have been scored
    std::ignore = m_filter.takeChants();
    Audience done{std::exchange(m_audience.features, Matrix(0, audienceSize)), std::exchange(m_audience.weight, {}),
                  std::exchange(m_audience.usual, {}), std::exchange(m_audience.excitement, {})};
    done.signals.uses = std::exchange(m_audience.signals.uses, {});
    return done;
}

Audience audienceOf(std::span<const Comment> comments, int seconds, Listening listening, const Job& job,
                    std::vector<TimeSpan> gaps)
{
    AudienceStream stream(listening, std::move(gaps));
    const std::span<const Comment> heard
        = commentsIn(comments, {{}, std::chrono::seconds(seconds + audienceLookAhead)});
    const std::vector<std::span<const Comment>> piles = pilesIn(heard);
    for (const std::span<const Comment> second : splitBySecond(heard)) {
        if (job.isCancelled())
            break;
        stream.addSecond(second, piles);
    }
    stream.completeUpTo(seconds);
    return std::move(stream).take();
}

float meanWhileLive(Curve values, const Audience& audience)
{
    constexpr int stretch = 300;
    for (int first = 0; first < audience.seconds(); first += stretch) {
        const int count = std::min(stretch, audience.seconds() - first);
        if (mean(std::span(audience.weight).subspan(first, count)) == 0)
            std::fill_n(values.begin() + first, count, undefined);
    }
    return mean(values);
}

} // namespace uproar
