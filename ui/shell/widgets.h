#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

class QDoubleSpinBox;
class QListWidget;
class QPushButton;
class QScrollArea;
class QTableWidget;

namespace uproar {

/// A label that never reads its text as HTML. `style` names a rule in resources/style.qss.
[[nodiscard]] QLabel* plainLabel(const QString& text, const char* style = "");

/// The same, wrapped.
[[nodiscard]] QLabel* wrappedLabel(const QString& text, const char* style = "");

/// The same, in the quiet colour.
[[nodiscard]] QLabel* hintLabel(const QString& text);

/// Follows the action's icon, text and state. A click leaves the keyboard with the window.
[[nodiscard]] QToolButton* buttonFor(QAction* action);

/// Enter presses it, since Space belongs to the player.
[[nodiscard]] QPushButton* pushButton(const QString& text);

/// The same, following an action.
[[nodiscard]] QPushButton* pushButtonFor(QAction* action);

/// Its value changes when the typing is done.
[[nodiscard]] QDoubleSpinBox* numberBox(double least, double most, double value, const QString& unit);

/// Side by side. A null one is a stretch.
[[nodiscard]] QWidget* rowOf(const QList<QWidget*>& widgets);

/// Rows of plain text that can be chosen but not edited. The last column takes the room that is left.
[[nodiscard]] QTableWidget* plainTable(const QString& accessibleName, const QStringList& headings);
/// A row for each list.
void fillTable(QTableWidget* table, const QList<QStringList>& rows);

/// A row with a check box.
void addTickable(QListWidget* list, const QString& text, bool isTicked);

/// Scrolls up and down only.
[[nodiscard]] QScrollArea* scrollingArea(const QString& accessibleName);

/// Fills a small widget with a category's colour, under text that stays readable.
void paintAsChip(QWidget* widget, QRgb colour);

/// Styles `widget` as a side panel and gives it a column, with a heading and `controls` on top and `body` below.
void fillPanel(QWidget* widget, QWidget* heading, std::initializer_list<QWidget*> controls, QWidget* body);

/// Gives a plain QWidget a rule of resources/style.qss, background included.
void setStyleName(QWidget* widget, const char* style);

} // namespace uproar
