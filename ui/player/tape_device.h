#pragma once

#include "media/tape.h"

#include <QIODevice>

namespace uproar {

/// A live recording for Qt's player, which reads it on threads of its own. Where a growing file would seem to end, this
/// waits, so that playback can stay close to the live edge.
class TapeDevice final : public QIODevice {
public:
    TapeDevice(std::shared_ptr<const Tape> tape, MediaTime from)
        : reader(std::move(tape), from)
    {
        open(ReadOnly | Unbuffered);
    }

    qint64 size() const override { return reader.size(); }
    /// Qt asks this before each read, and takes a read that gives nothing for an error.
    bool atEnd() const override { return !reader.awaitBytes(); }
    bool seek(qint64 position) override
    {
        reader.seek(position);
        return QIODevice::seek(position);
    }

    TapeReader reader;

protected:
    qint64 readData(char* bytes, qint64 most) override
    {
        return static_cast<qint64>(reader.read({bytes, static_cast<std::size_t>(most)}));
    }
    qint64 writeData(const char* /*bytes*/, qint64 /*count*/) override { return -1; }
};

} // namespace uproar
