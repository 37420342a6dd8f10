#pragma once

#include "detect/cues.h"
#include "neural/logistic.h"

namespace uproar {

/// How often each word has been written, and how much of that was soon after a label, and later.
struct WordCounts {
    struct Count {
        float uses = 0;
        std::array<float, 2> afterLabel{};

        void add(const Count& other, float times = 1);
    };

    std::unordered_map<std::uint32_t, Count> words;
    Count total;

    /// A word with no more uses than this is not kept.
    static constexpr float fewestUses = 1;

    /// The share of `uses` whose words would not have been kept without `leftOut`, as the median over pieces, which a
    /// wave of pasted text does not move. Undefined if they are too few.
    [[nodiscard]] float noveltyOf(std::span<const ChatSignals::Use> uses, const WordCounts& leftOut) const;
    /// Adds each of `uses` to its second in `odds`, as if `leftOut` had never been counted.
    void addOdds(WordOdds& odds, std::span<const ChatSignals::Use> uses, const WordCounts& leftOut) const;
};

/// Decision trees, one after another. Children come after their parent.
struct Forest {
    struct Node {
        int cue = -1; // negative for a leaf
        float value = 0; // a leaf's log-odds. Otherwise the next node is taken if the cue is at most this
        int other = 0; // or else this one
    };

    std::vector<Node> nodes;
    std::vector<int> roots;

    [[nodiscard]] float logitOf(std::span<const float> cues) const;
};

/// Gives `score` from what labels have taught: a logistic regression, and boosted trees on what it leaves.
struct Ranker {
    WordCounts words;
    Logistic linear;
    float linearShare = 1;
    Forest forest;
    float prevalence = 0; // of anomalous seconds among those that it first learned from

    int events = 0;
    int delaySeconds = 0; // that its cues assume, whatever an update has chosen since
    float threshold = 0; // on `score`, for moments
    float usualNovelty = 0; // about the most that its own recordings show; 0 if they were too few to tell
    bool knowsChat = false; // alone
    bool knowsVideo = false; // alone
    bool knowsBoth = false;

    /// The trees begin from this.
    [[nodiscard]] float linearLogitOf(std::span<const float> cues) const;
    /// The chance of a label over the prevalence, so that its mean is about 1.
    [[nodiscard]] float scoreOf(float logit) const { return 1 / (1 + std::exp(-logit)) / prevalence; }
    /// From 0 to 1: how far the chat's words are those of another audience, for which the labels do not speak.
    [[nodiscard]] float strangenessOf(const Audience& audience) const;
    /// For each second. It gives way to the label-free score as far as the audience is strange. Empty for a kind of
    /// recording of which it has seen none.
    [[nodiscard]] Curve score(Evidence evidence) const;
};

} // namespace uproar
