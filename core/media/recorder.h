#pragma once

#include "base/message.h"
#include "media/feed.h"
#include "media/tape.h"

namespace uproar {

/// One unbroken reading of a feed, from a key frame on.
class Connection {
public:
    /// Waits for the first key frame. A playlist may offer again what `before` has had, and that is passed over.
    /// One that is finite and comes after another is not read.
    [[nodiscard]] static Result<Connection> open(Feed feed, const Connection* before = nullptr);
    Connection(Connection&&) noexcept;
    Connection& operator=(Connection&&) noexcept;
    ~Connection();

    /// It is a file or a finished playlist, and another connection would bring the same again.
    [[nodiscard]] bool isFinite() const;
    /// It comes in segments, with seconds of silence between them.
    [[nodiscard]] bool isSegmented() const;
    /// How much of the feed's start was passed over.
    [[nodiscard]] MediaTime skipped() const;
    /// Hangs up. It can still be asked all of the above.
    void close();

    struct State;

private:
    friend class Recorder;
    explicit Connection(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

/// Copies connections onto a tape, one after another, without re-encoding. Each picture is in the file, for readers and
/// against a crash, as soon as it has come.
class Recorder {
public:
    /// The tape gets the tracks of `first`.
    [[nodiscard]] static Result<Recorder> open(std::shared_ptr<Tape> tape, const Connection& first);
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    ~Recorder();

    /// Whether its codecs and its sound are those of the tape. The picture's size may differ.
    [[nodiscard]] bool fits(const Connection& connection) const;
    /// Puts it at `start`, which is not before the tape's end, until it ends or `onPicture`, which gets the tape's new
    /// end, returns false. Fails only if the file cannot be written.
    [[nodiscard]] Result<> record(Connection& connection, MediaTime start,
                                  const std::function<bool(MediaTime)>& onPicture);
    /// Adds the index and the length, and closes the tape.
    [[nodiscard]] Result<> close();

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state);
    [[nodiscard]] Result<> publish(std::optional<MediaTime> keyFrame);

    std::unique_ptr<State> m_state;
};

} // namespace uproar
