#pragma once

#include "ui/labelling/label_commands.h"

#include <QWidget>

class QLabel;

namespace uproar {

class CardList;

/// Label mode's panel: what to do, how much has been watched, and the assessor's own labels.
class LabelPanel : public QWidget {
    Q_OBJECT
public:
    /// `assisted` is the checkable command that shows the detector.
    LabelPanel(Session& session, LabelDocument& document, Player& player, const LabelCommands& commands,
               QAction* assisted);

    /// Goes to the previous (-1) or next (1) of the assessor's labels.
    void jump(int direction);

private:
    void refresh();
    void showHint();
    void goTo(int row);

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    const LabelCommands& m_commands;
    QLabel* m_heading;
    QLabel* m_hint;
    CardList* m_list;
};

} // namespace uproar
