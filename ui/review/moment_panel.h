#pragma once

#include "ui/library/library.h"
#include "ui/review/moment_details.h"
#include "ui/review/review_commands.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;

namespace uproar {

struct Card;
class CardList;

/// Review mode's panel: the moments as cards, and what chooses and orders them.
class MomentPanel : public QWidget {
    Q_OBJECT
public:
    MomentPanel(Session& session, Review& review, ReviewCommands& verdicts, const Library& library, QAction* exporting,
                Commands& commands);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addCommands(Commands& commands);
    void addButtons(const ReviewCommands& verdicts, QAction* exporting);
    void showCardMenu(ReviewCommands& verdicts, QPoint position);
    void refresh();
    void showSummary();
    void showControls();
    void applyControls();
    [[nodiscard]] Card cardOf(const ReviewItem& item) const;

    Session& m_session;
    Review& m_review;
    const Library& m_library;
    MomentDetails m_details{m_session, m_review};
    QLabel* m_heading;
    QLabel* m_candidateHint;
    QComboBox* m_order;
    QComboBox* m_kind;
    QSlider* m_count;
    CardList* m_list;
};

} // namespace uproar
