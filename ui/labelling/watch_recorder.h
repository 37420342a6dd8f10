#pragma once

#include "ui/labelling/label_document.h"
#include "ui/player/player.h"

namespace uproar {

/// Records what the assessor plays through, about once a second, off the GUI thread. Jumps are not watched time, and
/// nor is the time after a label's start until the label is ended or dropped.
class WatchRecorder : public QObject {
    Q_OBJECT
public:
    /// `isWatching` says whether playback counts just now.
    WatchRecorder(Session& session, LabelDocument& document, Player& player, std::function<bool()> isWatching);
    ~WatchRecorder() override;

    /// Ends the present stretch, and waits until the document has it.
    void flush();

private:
    void observe();
    void save();
    void finish();

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    std::function<bool()> m_isWatching;
    std::optional<Mark> m_growing;
    MediaTime m_savedUpTo{};
};

} // namespace uproar
