#pragma once

#include "base/comment.h"
#include "base/job.h"
#include "base/matrix.h"
#include "base/statistics.h"
#include "detect/chat_signals.h"
#include "detect/comment_filter.h"
#include "text/word_vectors.h"

#include <deque>
#include <unordered_map>

namespace uproar {

constexpr int audienceCounts = 5;
/// Windowed counts, summed word vectors, and positive and negative sentiment.
constexpr int audienceSize = audienceCounts + wordVectorSize + 2;
/// Segment t depends on no comment at or after second t + 1 + this.
constexpr int audienceLookAhead = 4;

/// The chat, second by second. A comment weighs at most 1: less if it is long, part of a conversation, or one of many
/// from its sender. One that `CommentFilter` excludes weighs nothing.
struct Audience {
    Matrix features{0, audienceSize};
    Curve weight; // of that second's comments
    Curve usual; // the trailing rate that the features are divided by
    Curve excitement; // the segment's rate over the trailing mean; at most 1 is quiet
    float dispersion = 1; // variance over mean of a sum of weights, if comments came at random
    ChatSignals signals; // empty unless they were asked for
    std::vector<TimeSpan> gaps; // where the recording was interrupted. What was said there is left out
    /// With hindsight, for each comment from time 0 on. The features still count those that were recognised late, but
    /// their weight has moved from `weight` to `withdrawnWeight`, as has the excess of a chant. Both are empty for a
    /// live stream.
    std::vector<Exclusion> exclusions;
    Curve withdrawnWeight;

    [[nodiscard]] int seconds() const { return features.rows(); }
    [[nodiscard]] bool hasGapIn(int first, int end) const;
};

/// What a model needs from a chat.
struct Listening {
    const WordTable* words = nullptr; // null for the hashed vectors
    bool takesSignals = false;
};

/// Turns comments into audience features as they arrive.
class AudienceStream {
public:
    explicit AudienceStream(Listening listening = {}, std::vector<TimeSpan> gaps = {})
        : m_listening(listening)
        , m_audience{.gaps = std::move(gaps)}
    {
    }
    /// Adds all the `comments` of one second, from second 0 on and in order of time. Those inside one of `piles` are
    /// not scored. Returns their exclusions as far as they are known by then, valid until the next call.
    std::span<const Exclusion> addSecond(std::span<const Comment> comments,
                                         std::span<const std::span<const Comment>> piles);
    /// Completes the first `seconds` segments. Their comments, with those of the look-ahead, must have been added.
    void completeUpTo(int seconds);
    /// Those before a second must be known by the time its comments are added.
    void setGaps(std::vector<TimeSpan> gaps) { m_audience.gaps = std::move(gaps); }
    /// Of one of the last few seconds whose comments have been added.
    [[nodiscard]] float weightOf(int second) const { return m_bins[second - m_completed + audienceLookAhead].weight; }
    [[nodiscard]] float dispersion() const
    {
        return m_squaredWeights > 1e-6 ? static_cast<float>(m_squaredWeights / m_weights) : 1;
    }
    /// In place of `take`, for a stream without end: the segments and the uses of words since the last call. It forgets
    /// senders who no longer bear on the features.
    [[nodiscard]] Audience drain();
    [[nodiscard]] Audience take() &&;

private:
    struct Bin {
        float weight = 0;
        std::array<float, audienceSize - audienceCounts> content{};
    };
    struct Sender {
        MediaTime last{};
        float load = 0;
    };

    struct Contribution {
        int second = 0;
        float weight = 0;
    };

    /// Returns the comment's weight.
    float addComment(const Comment& comment, const Tokens& tokens);
    void applyLateExclusions();
    /// Withdraws the weight above the trailing rate where the chat chants one word for a minute or more.
    void flattenChants();
    [[nodiscard]] ChatSignals::Remark hear(const Comment& comment, const Tokens& tokens);
    void completeSegment();

    Listening m_listening;
    Audience m_audience;
    CommentFilter m_filter;
    std::vector<Contribution> m_contributions; // parallel to `m_audience.exclusions`
    std::deque<Bin> m_bins{(2 * audienceLookAhead) + 1}; // centred on the next segment
    Bin m_lately; // the mean of the last half minute, which stands in for a second in a gap
    int m_completed = 0;
    int m_forgotAt = 0;
    std::unordered_map<std::string, Sender> m_senders;
    double m_trailingWeight = 0;
    double m_trailingSeconds = 0;
    double m_weights = 0;
    double m_squaredWeights = 0;
};

/// A whole chat at once, without its piles. What it returns after a cancel is incomplete.
[[nodiscard]] Audience audienceOf(std::span<const Comment> comments, int seconds, Listening listening = {},
                                  const Job& job = {}, std::vector<TimeSpan> gaps = {});

/// Of a curve as long as the chat. It leaves out stretches of five minutes with no comment, or one stray late comment
/// would rescale the whole stream.
[[nodiscard]] float meanWhileLive(Curve values, const Audience& audience);

} // namespace uproar
