#pragma once

#include "base/statistics.h"

#include <QListView>

namespace uproar {

/// All plain text.
struct Card {
    QString title;
    QString badge; // at the right of the title
    QString detail;
    QPalette::ColorRole badgeRole = QPalette::PlaceholderText;
    QColor swatch; // at the left, if it is valid
    // The rest change a card's height, so its list must not have uniform sizes.
    QString lead; // a line above the detail
    QString footer; // and one below
    QImage picture;
    QSize pictureSize; // of the room that is kept for it at the left
    Curve sparkline;

    friend bool operator==(const Card&, const Card&) = default;
};

class CardModel;

/// The list that the side panels share.
class CardList : public QListView {
    Q_OBJECT
public:
    CardList(const QString& accessibleName, int detailLines);

    /// Keeps the scroll position.
    void setCards(std::vector<Card> cards);
    void setCard(int row, const Card& card);
    /// -1 for none.
    [[nodiscard]] int currentRow() const { return currentIndex().row(); }
    void setCurrentRow(int row);
    /// Shown while there are no cards.
    void setPlaceholder(const QString& text);

Q_SIGNALS:
    /// The user has clicked the card, or pressed Enter on it.
    void chosen(int row);
    /// The user has moved the highlight with a key. An owner whose commands act on the highlighted card must follow it.
    void highlighted(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Returns -1 for none. Unlike `currentRow`, it does not change when the list gets the focus.
    [[nodiscard]] int getHighlightedRow() const;

    CardModel* m_model;
    QString m_placeholder;
};

} // namespace uproar
