#pragma once

#include "base/message.h"
#include "base/time.h"

#include <cmath>
#include <limits>

// What tests and evaluations find: values alone, for the window and the command line.

namespace uproar {

/// A new model against the active one, by average precision.
struct Trial {
    int recordings = 0; // none if there was nothing to judge by
    int pairs = 0; // those recordings, or blocks of them where they are few
    double before = 0; // means over the recordings, weighted by judged time
    double after = 0;
    double chance = 1; // of such a gain by luck

    static constexpr double mostChance = 0.05;
    static constexpr int fewestPairs = 5; // with fewer, no result is that unlikely
    [[nodiscard]] bool isBetter() const { return after > before && chance < mostChance; }
};

/// A figure with its 95% interval. Each is NaN where it is undefined.
struct Estimate {
    double value = std::numeric_limits<double>::quiet_NaN();
    double low = value;
    double high = value;

    [[nodiscard]] Message words(int decimals) const
    {
        if (std::isnan(value))
            return message("undefined");
        return message(std::isnan(low) ? "%1" : "%1 (%2 to %3)", withDecimals(value, decimals),
                       withDecimals(low, decimals), withDecimals(high, decimals));
    }
};

constexpr int curveSteps = 100;

struct DetectorFigures {
    std::string name; // English
    Estimate auroc; // means over recordings, weighted by judged time
    Estimate averagePrecision;
    Estimate eventRecall;
    Estimate falseAlarms; // an hour
    std::vector<double> roc; // means over recordings, at `curveSteps` + 1 even steps
    std::vector<double> precision;
};

struct Mistake {
    std::string recording; // its UUID
    TimeSpan span;
    float score = 0; // the highest inside
};

struct Evaluation {
    std::vector<DetectorFigures> detectors; // the model first
    std::vector<Mistake> misses; // the model's, worst first
    std::vector<Mistake> falseAlarms;
    std::vector<double> aurocByOmega; // at even steps from 0 to 1; empty without recordings that have video and chat
    int recordings = 0;
    int events = 0;
    MediaTime judged{};
    std::vector<Message> method; // sentences
    std::vector<Message> warnings;

    [[nodiscard]] Message extent() const
    {
        return message(recordings == 1 ? "Judged on %1 moments in %2 of blind labelling, on one recording"
                                       : "Judged on %1 moments in %2 of blind labelling, on %3 recordings",
                       events, clockText(judged), recordings);
    }
};

} // namespace uproar
