#include "ui/shell/card_list.h"

#include "render/curves.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterStateGuard>
#include <QStyledItemDelegate>

namespace uproar {

class CardModel final : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    [[nodiscard]] const std::vector<Card>& cards() const { return m_cards; }

    /// Rows come and go at the end, so that the view keeps its place.
    void setCards(std::vector<Card> cards)
    {
        const int before = rowCount({});
        const int after = static_cast<int>(cards.size());
        if (after != before)
            after > before ? beginInsertRows({}, before, after - 1) : beginRemoveRows({}, after, before - 1);
        m_cards = std::move(cards);
        if (after != before)
            after > before ? endInsertRows() : endRemoveRows();
    }

    void setCard(int row, const Card& card) { m_cards[row] = card; }
    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_cards.size());
    }

    QVariant data(const QModelIndex& index, int wanted) const override
    {
        if (wanted != Qt::DisplayRole && wanted != Qt::ToolTipRole) // the first is for screen readers
            return {};
        const Card& card = m_cards[index.row()];
        const QString words = QStringList{card.title, card.badge, card.lead, card.detail, card.footer}
                                  .join(u'\n')
                                  .replace(QStringLiteral("\n\n"), QStringLiteral("\n"))
                                  .trimmed();
        return wanted == Qt::ToolTipRole ? plainToolTip(words) : words;
    }

private:
    std::vector<Card> m_cards;
};

namespace {

constexpr QMargins padding{12, 7, 12, 7};
constexpr int sparklineHeight = 16;

void paintSparkline(QPainter& painter, const QRect& row, const Curve& values, const QPalette& palette)
{
    const Curve columns = columnPeaks(values, {{{}, std::chrono::seconds(values.size())}, 0, row.width()});
    paintColumns(painter, row, columns, std::max(quantile(columns, 1), 3.0F), palette.color(role::score),
                 faded(palette.color(role::score), 0.25F));
}

class CardDelegate final : public QStyledItemDelegate {
public:
    CardDelegate(const std::vector<Card>& cards, int detailLines, QObject* parent)
        : QStyledItemDelegate(parent)
        , m_cards(cards)
        , m_detailLines(detailLines)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Card& card = m_cards[index.row()];
        const int lines = 1 + m_detailLines + (card.lead.isEmpty() ? 0 : 1) + (card.footer.isEmpty() ? 0 : 1);
        const int height
            = (option.fontMetrics.lineSpacing() * lines) + 3 + (card.sparkline.empty() ? 0 : sparklineHeight + 2);
        return QSize(0, std::max(height, card.pictureSize.height())).grownBy(padding);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Card& card = m_cards[index.row()];
        const QPainterStateGuard guard(painter);
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect,
                              faded(option.palette.color(QPalette::AlternateBase),
                                    option.state.testFlag(QStyle::State_Selected) ? 1 : 0.4F));
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), option.palette.highlight());

        QRect box = option.rect.marginsRemoved(padding);
        if (card.pictureSize.isValid()) {
            paintFitted(*painter, {box.topLeft() + QPoint(0, 2), card.pictureSize}, card.picture, option.palette);
            box.setLeft(box.left() + card.pictureSize.width() + 10);
        }
        if (!card.sparkline.empty())
            paintSparkline(*painter, box.adjusted(0, box.height() - sparklineHeight, 0, 0), card.sparkline,
                           option.palette);
        if (card.swatch.isValid())
            painter->fillRect(QRect(option.rect.left() + 4, box.top() + 1, 4, box.height() - 2), card.swatch);
        painter->setPen(option.palette.color(card.badgeRole));
        painter->drawText(box, Qt::AlignRight, card.badge);
        QRect below = box.adjusted(0, option.fontMetrics.lineSpacing() + 3, 0, 0);
        const auto drawLine = [&](const QString& text, int top, QPalette::ColorRole which) {
            painter->setPen(option.palette.color(which));
            painter->drawText(box.left(), top + option.fontMetrics.ascent(),
                              option.fontMetrics.elidedText(text, Qt::ElideRight, box.width()));
        };
        if (!card.lead.isEmpty()) {
            drawLine(card.lead, below.top(), QPalette::Text);
            below.translate(0, option.fontMetrics.lineSpacing());
        }
        below.setHeight((m_detailLines * option.fontMetrics.lineSpacing()) + 1);
        drawLine(card.footer, below.bottom(), role::score);
        painter->setPen(option.palette.color(role::quiet));
        if (m_detailLines == 1)
            drawLine(card.detail, below.top(), role::quiet);
        else // wrapping wastes some room
            painter->drawText(
                below, Qt::TextWordWrap,
                option.fontMetrics.elidedText(card.detail, Qt::ElideRight, (m_detailLines * box.width()) - 50));
        QFont bold = option.font;
        bold.setWeight(QFont::DemiBold);
        painter->setFont(bold);
        painter->setPen(option.palette.color(QPalette::Text));
        const int room = box.width() - option.fontMetrics.horizontalAdvance(card.badge) - 8;
        // By the baseline, which a fallback font for Chinese would otherwise push down.
        painter->drawText(box.left(), box.top() + option.fontMetrics.ascent(),
                          QFontMetrics(bold).elidedText(card.title, Qt::ElideMiddle, room));
    }

private:
    const std::vector<Card>& m_cards;
    int m_detailLines;
};

} // namespace

CardList::CardList(const QString& accessibleName, int detailLines)
    : m_model(new CardModel(this))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new CardDelegate(m_model->cards(), detailLines, this));
    setUniformItemSizes(true);
    setMouseTracking(true);
    setAttribute(Qt::WA_InputMethodEnabled, false); // or an input method would take the letter keys
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
}

void CardList::setCards(std::vector<Card> cards)
{
    if (cards == m_model->cards())
        return;
    m_model->setCards(std::move(cards));
    if (!uniformItemSizes())
        doItemsLayout();
    viewport()->update();
}

void CardList::setCard(int row, const Card& card)
{
    m_model->setCard(row, card);
    viewport()->update();
}

int CardList::getHighlightedRow() const
{
    return selectedIndexes().value(0).row();
}

void CardList::setCurrentRow(int row)
{
    if (row != currentRow() || row != getHighlightedRow())
        selectionModel()->setCurrentIndex(m_model->index(row), QItemSelectionModel::ClearAndSelect);
}

void CardList::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    viewport()->update();
}

void CardList::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0) {
        Q_EMIT chosen(currentRow());
        return;
    }
    const std::pair before(currentRow(), getHighlightedRow());
    QListView::keyPressEvent(event);
    if (currentRow() >= 0 && std::pair(currentRow(), getHighlightedRow()) != before) {
        setCurrentRow(currentRow()); // with Ctrl, QListView moves the current row and the selection separately
        Q_EMIT highlighted(currentRow());
    }
}

// QListView moves the selection on a press of any button and on a drag, but reports only a complete left click. Its
// mouse handling is replaced, so that the highlight never moves without a signal.
void CardList::mousePressEvent(QMouseEvent* event)
{
    if (const int row = indexAt(event->pos()).row(); event->button() == Qt::LeftButton && row >= 0) {
        setCurrentRow(row);
        Q_EMIT chosen(row);
    }
}

/// The first click has chosen the card, and may have scrolled another one under the pointer.
void CardList::mouseDoubleClickEvent(QMouseEvent* /*event*/) {}

void CardList::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton)
        QListView::mouseMoveEvent(event);
}

void CardList::mouseReleaseEvent(QMouseEvent* /*event*/) {}

void CardList::paintEvent(QPaintEvent* event)
{
    QListView::paintEvent(event);
    if (!m_model->cards().empty())
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(role::quiet));
    painter.drawText(viewport()->rect().marginsRemoved(padding), Qt::TextWordWrap, m_placeholder);
}

} // namespace uproar
