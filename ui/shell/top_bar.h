#pragma once

#include "ui/shell/commands.h"

#include <QWidget>

class QComboBox;
class QTabBar;

namespace uproar {

enum class Mode {
    review,
    label,
    agreement,
    models,
    queue, // of disagreements: the other half of Agreement mode
    mistakes, // the other half of Models mode
};

/// Whether the mode is a page of figures, which has no player and gives no moment away.
[[nodiscard]] constexpr bool showsFigures(Mode mode)
{
    return mode == Mode::agreement || mode == Mode::models;
}

/// The menu, the modes and the assessor's name.
class TopBar : public QWidget {
    Q_OBJECT
public:
    TopBar(Commands& commands, QAction* handIn);

    void showMode(Mode mode);
    /// An assignment has one mode and one assessor, and can be handed in.
    void showAssignment(bool isAssignment);
    void showAssessors(std::vector<std::string> names, const std::string& current);

Q_SIGNALS:
    /// Both come from the user, never from the two functions above.
    void modeChosen(uproar::Mode mode);
    void assessorChosen(const QString& name);

private:
    void askForName();

    QTabBar* m_modes;
    QComboBox* m_assessors;
    QWidget* m_handIn;
    QList<QAction*> m_choosing; // another mode or assessor
    int m_current = 0;
};

} // namespace uproar
