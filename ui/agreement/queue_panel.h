#pragma once

#include "truth/disagreements.h"
#include "ui/labelling/label_document.h"
#include "ui/player/player.h"
#include "ui/shell/commands.h"
#include "workflow/label_choice.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace uproar {

struct Card;
class CardList;

/// The project's disagreements. It plays each in a loop, takes the lead's ruling, and goes on to the next open one.
class QueuePanel : public QWidget {
    Q_OBJECT
public:
    QueuePanel(Session& session, LabelDocument& document, Player& player, Commands& commands, QAction* back);

    /// Reads them anew, and plays the first that is open.
    void begin(LabelChoice::Round round, MediaTime tolerance);
    void end();
    /// Plays the previous (-1) or next (1).
    void jump(int direction);
    [[nodiscard]] const std::vector<Disagreement>& disagreements() const { return m_all; }

Q_SIGNALS:
    void playing(uproar::TimeSpan span);

private:
    void takeFromDocument();
    [[nodiscard]] Card cardOf(const Disagreement& one) const;
    void refresh();
    void showCount();
    void showWhatWasSaid();
    [[nodiscard]] int currentRow() const;
    void play(int row);
    void playNextOpen();
    void rule(bool isAnomaly);

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    QLabel* m_heading;
    QLabel* m_said;
    QComboBox* m_vote;
    CardList* m_list;
    QList<QAction*> m_actions;
    LabelChoice::Round m_round = LabelChoice::Round::all;
    MediaTime m_tolerance{};
    std::vector<Disagreement> m_all; // in the order of the recordings
    Range m_current;
};

} // namespace uproar
