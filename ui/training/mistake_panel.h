#pragma once

#include "ui/labelling/label_document.h"
#include "ui/player/player.h"
#include "ui/training/model_commands.h"

#include <QWidget>

class QLabel;

namespace uproar {

class CardList;
class DriftChart;

/// The other half of Models mode, beside the player: the evaluation's worst mistakes, and the open recording's drift.
/// The list gives no times, since the viewer may yet label those recordings blind.
class MistakePanel : public QWidget {
    Q_OBJECT
public:
    MistakePanel(Session& session, LabelDocument& document, Player& player, ModelCommands& commands, QAction* back);

    /// Plays the previous (-1) or next (1) mistake.
    void jump(int direction);

Q_SIGNALS:
    void playing(uproar::TimeSpan span);

private:
    void showMistakes();
    void showDrift();
    void play(int row);

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    ModelCommands& m_commands;
    CardList* m_list;
    DriftChart* m_chart;
    QLabel* m_driftWords;
    std::vector<Mistake> m_mistakes; // as listed
};

} // namespace uproar
