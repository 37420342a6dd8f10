#pragma once

#include "base/message.h"
#include "truth/coefficients.h"
#include "truth/events.h"

namespace uproar {

/// A value, or why it is undefined.
using Figure = std::expected<double, Message>;

struct AgreementSettings {
    MediaTime bin = std::chrono::seconds(1);
    MediaTime tolerance = std::chrono::seconds(5); // between the starts of matching events
};

/// Of anomalous or not, among the people, at one size of bin.
struct BinAgreement {
    MediaTime bin{};
    Figure alpha;
    Figure fleiss;
    double sharedBins = 0; // that two or more watched
    double commonBins = 0; // that everyone watched
    double prevalence = 0; // the share of opinions on shared bins that say anomalous
    double observed = 0; // how often two opinions on a bin are the same
};

struct PairAgreement {
    std::size_t a = 0; // places in `Agreement::raters`, with a < b
    std::size_t b = 0;
    double bins = 0;
    Figure kappa;
    EventMatch events;
};

struct RaterAgreement {
    std::string name; // empty for the model, which is the last
    Figure meanKappa; // with the people, weighted by the time shared with each
    Figure offset; // seconds; positive is late

    [[nodiscard]] bool isModel() const { return name.empty(); }
};

struct Agreement {
    BinAgreement headline;
    std::expected<Interval, Message> interval; // of the headline's alpha
    MediaTime block{};
    std::vector<BinAgreement> bySize; // 1, 2, 5 and 10 s, and the headline's, rising
    Figure categoryAlpha; // on bins to which two or more gave a category
    EventMatch events; // over every pair of people

    std::vector<RaterAgreement> raters;
    std::vector<PairAgreement> pairs;

    /// With undefined figures for someone who has no blind marks.
    [[nodiscard]] RaterAgreement rater(const std::string& name) const;
};

/// The share of events that have a partner, which is the F1 score.
[[nodiscard]] Figure shareOf(EventMatch events);

/// `marks` are ground truth, grouped by recording; rulings among them are passed over. `model` has the detector's
/// rating of some recordings. It is compared with each person, but is no part of the figures for the group.
[[nodiscard]] Result<Agreement> agreementOf(std::span<const Mark> marks, const AgreementSettings& settings,
                                            const std::map<std::string, Rating>& model = {});

} // namespace uproar
