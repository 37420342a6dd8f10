#pragma once

#include "ui/labelling/label_document.h"
#include "ui/player/player.h"
#include "ui/shell/commands.h"

namespace uproar {

/// "Something here" and "nothing here", for the stretch from a marked start to the playhead, or else for the whole
/// recording.
class WeakCommands : public QObject {
    Q_OBJECT
public:
    WeakCommands(Session& session, LabelDocument& document, Player& player, Commands& commands, QWidget* window);

    void setLabelling(bool labelling);

private:
    void choose(MarkKind kind);
    void mark(MarkKind kind, std::span<const TimeSpan> spans);

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    QWidget* m_window;
    std::array<QAction*, 2> m_actions;
};

} // namespace uproar
