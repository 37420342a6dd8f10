#include "ui/shell/commands.h"

#include "ui/shell/widgets.h"

#include <QDialog>
#include <QFormLayout>

namespace uproar {

Commands::Commands(QWidget* window)
    : m_window(window)
    , m_menu(new QMenu(window))
{
    const std::array titles{tr("File"),   tr("Live"),   tr("Playback"), tr("Chat sync"), tr("Library and search"),
                            tr("Review"), tr("Labels"), tr("Study"),    tr("Model"),     tr("View")};
    for (std::size_t group = 0; group < titles.size(); ++group) {
        m_groups[group] = m_menu->addMenu(titles[group]);
        m_switches[group] = new QActionGroup(this);
        m_switches[group]->setExclusive(false);
    }
}

QAction* Commands::add(Group group, const QString& text, const QList<QKeySequence>& keys, std::function<void()> run)
{
    QAction* action = m_groups[group]->addAction(text);
    action->setShortcuts(keys);
    if (!keys.isEmpty())
        action->setToolTip(tr("%1 (%2)").arg(text, keys.front().toString(QKeySequence::NativeText)));
    if (run)
        connect(action, &QAction::triggered, this, std::move(run));
    m_switches[group]->addAction(action);
    m_window->addAction(action);
    return action;
}

void Commands::showHelp() const
{
    auto* dialog = new QDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Keys"));
    auto* row = new QHBoxLayout(dialog);
    row->setContentsMargins(24, 8, 24, 20);
    row->setSpacing(28);
    const bool isReviewing = m_switches[review]->isEnabled(); // its keys stand in for those of labelling
    for (const QList<Group>& column : isReviewing
             ? QList{QList{playback, model}, QList{review, live}, QList{file, library}, QList{view, sync}}
             : QList{QList{playback, model}, QList{labels}, QList{file, live, study}, QList{view, sync}}) {
        auto* form = new QFormLayout;
        form->setVerticalSpacing(4);
        form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
        form->setHorizontalSpacing(20);
        for (const Group group : column) {
            QLabel* heading = plainLabel(m_groups[group]->title(), "heading");
            heading->setContentsMargins(0, 12, 0, 2);
            form->addRow(heading);
            for (const QAction* action : m_groups[group]->actions()) {
                if (!action->shortcut().isEmpty())
                    form->addRow(plainLabel(action->text()),
                                 plainLabel(action->shortcut().toString(QKeySequence::NativeText), "key"));
            }
        }
        row->addLayout(form);
    }
    dialog->open();
}

} // namespace uproar
