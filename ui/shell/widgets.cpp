#include "ui/shell/widgets.h"

#include <QAction>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>

namespace uproar {

QLabel* plainLabel(const QString& text, const char* style)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(style);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* style)
{
    QLabel* label = plainLabel(text, style);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long word or path must not widen the window
    return label;
}

QLabel* hintLabel(const QString& text)
{
    return wrappedLabel(text, "quiet");
}

QToolButton* buttonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize({20, 20});
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->text());
    return button;
}

QPushButton* pushButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(true);
    return button;
}

QPushButton* pushButtonFor(QAction* action)
{
    QPushButton* button = pushButton(action->text());
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QDoubleSpinBox* numberBox(double least, double most, double value, const QString& unit)
{
    auto* box = new QDoubleSpinBox;
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    return box;
}

QWidget* rowOf(const QList<QWidget*>& widgets)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget* widget : widgets)
        widget != nullptr ? layout->addWidget(widget) : layout->addStretch();
    return row;
}

QTableWidget* plainTable(const QString& accessibleName, const QStringList& headings)
{
    auto* table = new QTableWidget(0, static_cast<int>(headings.size()));
    table->setAccessibleName(accessibleName);
    table->setHorizontalHeaderLabels(headings);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setStretchLastSection(true);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 8);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    return table;
}

void fillTable(QTableWidget* table, const QList<QStringList>& rows)
{
    table->clearContents();
    table->setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < table->rowCount(); ++row) {
        for (int column = 0; column < table->columnCount(); ++column)
            table->setItem(row, column, new QTableWidgetItem(rows[row].value(column).simplified()));
    }
}

void addTickable(QListWidget* list, const QString& text, bool isTicked)
{
    list->addItem(text);
    list->item(list->count() - 1)->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
}

QScrollArea* scrollingArea(const QString& accessibleName)
{
    auto* area = new QScrollArea;
    area->setAccessibleName(accessibleName);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::TabFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void paintAsChip(QWidget* widget, QRgb colour)
{
    widget->setStyleSheet(QStringLiteral("%1 { background: %2; color: %3; border-radius: 4px; font-weight: 600; }")
                              .arg(QString::fromLatin1(widget->inherits("QLabel") ? ".QLabel" : ".QPushButton"),
                                   QColor(colour).name(),
                                   QString::fromLatin1(qGray(colour) > 120 ? "black" : "white")));
}

void fillPanel(QWidget* widget, QWidget* heading, std::initializer_list<QWidget*> controls, QWidget* body)
{
    setStyleName(widget, "panel");
    heading->setObjectName("heading");
    auto* top = new QVBoxLayout;
    top->setContentsMargins(12, 10, 12, 8);
    top->setSpacing(8);
    top->addWidget(heading);
    for (QWidget* control : controls)
        top->addWidget(control);
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    body->setMinimumHeight(20); // on a small screen, the lists give way first
    column->addWidget(body, 1);
}

void setStyleName(QWidget* widget, const char* style)
{
    widget->setObjectName(style);
    widget->setAttribute(Qt::WA_StyledBackground);
}

} // namespace uproar
