#include "ui/shell/top_bar.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"

#include <QComboBox>
#include <QPushButton>
#include <QTabBar>

namespace uproar {

TopBar::TopBar(Commands& commands, QAction* handIn)
    : m_modes(new QTabBar)
    , m_assessors(new QComboBox)
    , m_handIn(pushButtonFor(handIn))
{
    setStyleName(this, "topBar");
    m_modes->setAccessibleName(tr("Mode"));
    m_modes->setDrawBase(false);
    m_modes->setExpanding(false);
    m_modes->setFocusPolicy(Qt::NoFocus);
    for (const QString& name : {tr("Review"), tr("Label"), tr("Agreement"), tr("Models")}) {
        const int index = m_modes->addTab(name);
        QAction* action = commands.add(Commands::view, tr("%1 mode").arg(name),
                                       {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)},
                                       [this, index] { Q_EMIT modeChosen(static_cast<Mode>(index)); });
        m_modes->setTabToolTip(index, action->toolTip());
        m_choosing << action;
    }
    connect(m_modes, &QTabBar::currentChanged, this,
            [this](int index) { Q_EMIT modeChosen(static_cast<Mode>(index)); });

    auto* menu = new QToolButton;
    menu->setAccessibleName(tr("Menu"));
    menu->setIcon(iconOf(Glyph::menu));
    menu->setIconSize({20, 20});
    menu->setMenu(commands.menu());
    menu->setPopupMode(QToolButton::InstantPopup);
    menu->setFocusPolicy(Qt::TabFocus);
    commands.add(Commands::view, tr("Menu"), {Qt::Key_F10}, [menu] { menu->showMenu(); });

    m_assessors->setAccessibleName(tr("Assessor"));
    m_assessors->setFocusPolicy(Qt::TabFocus);
    m_assessors->setFixedWidth(170);
    connect(m_assessors, &QComboBox::activated, this, [this](int index) {
        if (index < m_assessors->count() - 1)
            Q_EMIT assessorChosen(m_assessors->itemText(index));
        else
            askForName();
    });
    m_choosing << commands.add(Commands::study, tr("Change assessor"), {Qt::CTRL | Qt::Key_U},
                               [this] { m_assessors->showPopup(); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 0, 12, 1);
    row->addWidget(menu);
    row->addWidget(m_modes);
    row->addStretch();
    row->addWidget(m_handIn);
    m_handIn->hide();
    row->addWidget(plainLabel(tr("Assessor"), "quiet"));
    row->addWidget(m_assessors);
}

void TopBar::showMode(Mode mode)
{
    const QSignalBlocker blocker(m_modes);
    constexpr std::array tabs{0, 1, 2, 3, 2, 3};
    m_modes->setCurrentIndex(tabs[std::to_underlying(mode)]);
}

void TopBar::showAssignment(bool isAssignment)
{
    const QSignalBlocker blocker(m_modes);
    for (int index = 0; index < m_modes->count(); ++index)
        m_modes->setTabVisible(index, !isAssignment || static_cast<Mode>(index) == Mode::label);
    for (QAction* action : std::as_const(m_choosing))
        action->setEnabled(!isAssignment);
    m_assessors->setEnabled(!isAssignment);
    m_handIn->setVisible(isAssignment);
}

void TopBar::showAssessors(std::vector<std::string> names, const std::string& current)
{
    if (!std::ranges::contains(names, current))
        names.push_back(current);
    m_assessors->clear();
    for (const std::string& name : names)
        m_assessors->addItem(qText(name));
    m_assessors->addItem(tr("Someone else…"));
    m_current = static_cast<int>(std::ranges::find(names, current) - names.begin());
    m_assessors->setCurrentIndex(m_current);
}

void TopBar::askForName()
{
    m_assessors->setCurrentIndex(m_current);
    askText(window(), tr("Assessor"), tr("The name that your labels will carry:"), {}, [this](const QString& name) {
        Q_EMIT assessorChosen(name);
        return Result<>();
    });
}

} // namespace uproar
