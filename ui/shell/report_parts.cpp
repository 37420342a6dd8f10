#include "ui/shell/report_parts.h"

#include "ui/shell/widgets.h"

#include <QHeaderView>
#include <QTableWidget>

namespace uproar {

QWidget* cardOf(const QString& heading, std::initializer_list<QWidget*> parts, const QWidget* stretched)
{
    auto* card = new QWidget;
    setStyleName(card, "card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(16, 12, 16, 14);
    column->addWidget(plainLabel(heading, "heading"));
    for (QWidget* part : parts)
        column->addWidget(part, part == stretched ? 1 : 0);
    if (stretched == nullptr)
        column->addStretch();
    return card;
}

QWidget* sideBySide(const QList<QWidget*>& cards)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(12);
    for (QWidget* card : cards) {
        card->setMinimumWidth(100);
        layout->addWidget(card, 1);
    }
    return row;
}

QTableWidget* tableOf(const QString& name, const QStringList& rows, const QStringList& columns)
{
    constexpr int rowHeight = 26;
    auto* table = new QTableWidget(static_cast<int>(rows.size()), static_cast<int>(columns.size()));
    table->setAccessibleName(name);
    table->setVerticalHeaderLabels(rows);
    table->setHorizontalHeaderLabels(columns);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setFocusPolicy(Qt::NoFocus);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->verticalHeader()->setDefaultSectionSize(rowHeight);
    table->verticalHeader()->setMaximumWidth(160);
    table->horizontalHeader()->setFixedHeight(rowHeight);
    table->horizontalHeader()->setMinimumSectionSize(56);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (QHeaderView* header : {table->horizontalHeader(), table->verticalHeader()})
        header->setTextElideMode(Qt::ElideRight);
    table->setFixedHeight(((std::min(table->rowCount(), 12) + 1) * rowHeight) + (columns.size() > 7 ? 14 : 2));
    return table;
}

} // namespace uproar
