#pragma once

#include "detect/adapter.h"
#include "detect/fitting.h"
#include "detect/moments.h"

namespace uproar {

/// Both branches' features of a whole recording.
struct Stream {
    Stream(const Chat& chat, int length, Listening listening, const Job& job, const std::vector<TimeSpan>& gaps = {});

    [[nodiscard]] Segments read(int first, int count) const;
    [[nodiscard]] SegmentReader reader() const { return std::bind_front(&Stream::read, this); }
    /// Empty without chat.
    [[nodiscard]] std::span<const float> audienceRow(int second) const;
    [[nodiscard]] Branches branches() const { return {!actionRow(0).empty(), audience.seconds() > 0}; }

    int seconds;
    Audience audience;
    ChatFindings findings;
    /// Valid until the next call. Empty where there is no picture.
    std::function<std::span<const float>(int second)> actionRow = [](int) { return std::span<const float>(); };
    /// The same for the mirror image. Only training with flips asks.
    std::function<Curve(int second)> mirroredActionRow = [](int) { return Curve(); };
};

/// Whose picture stands for a segment's. A gap has none, but the first segment after it is its own history, as the
/// stream's first is.
[[nodiscard]] std::optional<int> pictureFor(int second, std::span<const TimeSpan> gaps);

/// What a model needs from the chat. It lasts as long as the model.
[[nodiscard]] inline Listening listeningOf(const Model& model, Adapting adapting)
{
    return {model.words.get(), model.ranker || model.weak || adapting == Adapting::yes};
}

/// Fitted to the stream's own quiet segments, whatever its labels.
[[nodiscard]] Result<Model> ownModelOf(const Stream& stream, const Job& job);
[[nodiscard]] Result<Model> ownModelOf(const SegmentReader& read, int seconds, std::span<const float> excitement,
                                       const Job& job);

/// Fills in RE_I, RE_A and the drift alone.
[[nodiscard]] Result<Analysis> errorsOf(const Stream& stream, const Model& model, const Job& job,
                                        Adapting adapting = Adapting::no);

[[nodiscard]] Result<Analysis> analysisOf(const Stream& stream, const Model& model, const Job& job,
                                          Adapting adapting = Adapting::no);

} // namespace uproar
