#pragma once

#include "detect/drift.h"
#include "detect/scorer.h"

namespace uproar {

enum class Adapting { no, yes };

/// A `Scorer` that follows a changing stream, as in the paper's Figure 5. Quiet segments fill a buffer; if its states
/// or words have drifted from the history's, a copy of the network is fine-tuned on it and merged with the old. The
/// model that it began from is never changed, and the results do not depend on how the stream is divided.
class Adapter {
public:
    /// Without adapting, it is that `Scorer` alone.
    explicit Adapter(Model model, Adapting adapting = Adapting::yes);

    /// The stream's next segments, with their `Audience::excitement` and their words, which are empty without chat.
    void add(const Segments& segments, std::span<const float> excitement, std::span<const ChatSignals::Use> uses);

    [[nodiscard]] const Model& start() const { return m_start; }
    [[nodiscard]] const Scorer& scorer() const { return m_scorer; }
    [[nodiscard]] const std::vector<DriftTest>& tests() const { return m_tests; }

private:
    void collect(const Segments& segments, int index, bool isQuiet);
    void test();
    [[nodiscard]] bool update();

    Model m_start;
    bool m_adapts;
    Scorer m_scorer;
    History m_older; // never trained on here, so it can tell whether an update does harm
    History m_history; // that, giving way to the recent buffers
    Targets m_buffer;
    std::vector<ChatSignals::Use> m_uses; // since the last test
    Segments m_recent; // enough for a target's history
    int m_seconds = 0;
    int m_bufferedUpTo = 0; // the second after the buffer's last
    std::vector<DriftTest> m_tests;
};

} // namespace uproar
