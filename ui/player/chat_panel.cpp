#include "ui/player/chat_panel.h"

#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/exclusion_text.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

#include <ranges>

using namespace std::chrono_literals;

namespace uproar {

class ChatModel final : public QAbstractTableModel {
public:
    enum Column { time, sender, text, count };
    using QAbstractTableModel::QAbstractTableModel;

    void setChat(std::shared_ptr<const Chat> chat)
    {
        beginResetModel();
        m_chat = std::move(chat);
        m_filter.reset();
        m_said = -1;
        endResetModel();
    }

    void setFilter(std::optional<std::vector<int>> comments)
    {
        if (comments == m_filter)
            return;
        beginResetModel();
        m_filter = std::move(comments);
        m_said = -1;
        endResetModel();
    }

    /// Returns whether that changes which comments have been said.
    bool moveTo(MediaTime now)
    {
        auto said = std::ranges::upper_bound(m_chat->comments, now, {}, &Comment::time) - m_chat->comments.begin();
        if (m_filter)
            said = std::ranges::lower_bound(*m_filter, said) - m_filter->begin();
        return std::exchange(m_said, static_cast<int>(said)) != said;
    }

    [[nodiscard]] int said() const { return m_said; }
    void forgetPlace() { m_said = -1; }
    [[nodiscard]] int placeOf(int row) const { return m_filter ? (*m_filter)[row] : row; }
    [[nodiscard]] const Comment& at(int row) const { return m_chat->comments[placeOf(row)]; }
    int rowCount(const QModelIndex& /*parent*/) const override
    {
        return static_cast<int>(m_filter ? m_filter->size() : m_chat->comments.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return count; }

    QVariant data(const QModelIndex& index, int wanted) const override
    {
        const Comment& comment = at(index.row());
        if (wanted == Qt::DisplayRole && index.column() == time)
            return qText(comment.time);
        if (wanted == Qt::DisplayRole)
            return qText(index.column() == sender ? comment.sender : comment.text).simplified();
        const bool isExcluded = comment.exclusion == Exclusion::moderated || comment.exclusion == Exclusion::sharedChat;
        if (wanted == Qt::ToolTipRole) {
            QString toolTip = qText(comment.sender + (comment.sender.empty() ? "" : ": ") + comment.text);
            if (isExcluded)
                toolTip += u'\n'
                    + ChatPanel::tr("Not counted as a reaction: %1").arg(qText(describeExclusion(comment.exclusion)));
            return plainToolTip(toolTip);
        }
        if (wanted == Qt::FontRole && isExcluded) { // comments after the playhead are dimmed too
            QFont font;
            font.setItalic(true);
            font.setStrikeOut(comment.exclusion == Exclusion::moderated && index.column() == text);
            return font;
        }
        if (wanted == Qt::TextAlignmentRole && index.column() == time)
            return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
        if (wanted == Qt::ForegroundRole && (index.row() >= m_said || isExcluded))
            return QGuiApplication::palette().color(QPalette::Disabled, QPalette::Text);
        if (wanted == Qt::ForegroundRole && index.column() != text)
            return QGuiApplication::palette().color(role::quiet);
        return {};
    }

private:
    std::shared_ptr<const Chat> m_chat = std::make_shared<Chat>();
    std::optional<std::vector<int>> m_filter;
    int m_said = 0;
};

ChatPanel::ChatPanel(Player& player, QWidget* searchBox)
    : m_player(player)
    , m_heading(plainLabel({}))
    , m_model(new ChatModel(this))
    , m_view(new QTableView) // unlike a list view, it does not lay out every row
{
    m_view->setAccessibleName(tr("Chat"));
    m_view->setModel(m_model);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setSelectionMode(QAbstractItemView::NoSelection);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->horizontalHeader()->hide();
    m_view->horizontalHeader()->setStretchLastSection(true);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    fillPanel(this, m_heading, {searchBox}, m_view);

    auto* pace = new QTimer(this); // faster than this, nobody reads it, and it takes time from the picture
    pace->start(200ms);
    connect(pace, &QTimer::timeout, this, &ChatPanel::follow);
    connect(&player, &Player::sought, this, [this] { m_resume = {}; });
    connect(m_view->verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_resume.setRemainingTime(5s); });
    connect(m_view->verticalScrollBar(), &QScrollBar::rangeChanged, m_model, &ChatModel::forgetPlace);
    connect(m_view, &QTableView::clicked, this,
            [this](const QModelIndex& index) { m_player.seek(m_model->at(index.row()).time); });
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this, [this](QPoint point) {
        if (const QModelIndex index = m_view->indexAt(point); index.isValid())
            Q_EMIT anchored(m_model->placeOf(index.row()));
    });
}

void ChatPanel::setChat(std::shared_ptr<const Chat> chat)
{
    m_heading->setText(chat->comments.empty() ? tr("No chat") : tr("Chat · %L1").arg(chat->comments.size()));
    const int timeWidth = fontMetrics().horizontalAdvance(qText(chat->end())) + 22;
    int senderWidth = 0;
    for (const Comment& comment : chat->comments | std::views::stride((chat->comments.size() / 100) + 1))
        senderWidth = std::max(senderWidth, fontMetrics().horizontalAdvance(qText(comment.sender)));
    m_model->setChat(std::move(chat));
    m_view->setColumnWidth(ChatModel::time, timeWidth);
    m_view->setColumnWidth(ChatModel::sender, std::min(senderWidth + 14, fontMetrics().averageCharWidth() * 14));
}

void ChatPanel::extendChat(std::shared_ptr<const Chat> chat, int dropped)
{
    const int place = m_view->verticalScrollBar()->value() - (dropped * m_view->verticalHeader()->defaultSectionSize());
    setChat(std::move(chat));
    m_heading->setText(tr("Live chat"));
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(place);
    follow();
}

void ChatPanel::setFilter(std::optional<std::vector<int>> comments)
{
    m_model->setFilter(std::move(comments));
    follow();
}

void ChatPanel::follow()
{
    if (!isVisible() || !m_model->moveTo(m_player.now()))
        return;
    if (m_resume.hasExpired())
        m_view->scrollTo(m_model->index(std::max(0, m_model->said() - 1), 0), QAbstractItemView::PositionAtBottom);
    m_view->viewport()->update();
}

} // namespace uproar
