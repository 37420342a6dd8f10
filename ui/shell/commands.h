#pragma once

#include <QActionGroup>
#include <QMenu>

#include <array>

namespace uproar {

/// Everything that the window can be told to do. Each command has its keys, a place in the menu and a line in the help.
class Commands : public QObject {
    Q_OBJECT
public:
    enum Group { file, live, playback, sync, library, review, labels, study, model, view, groupCount };

    /// The keys work anywhere in `window`, except in text fields.
    explicit Commands(QWidget* window);

    /// `run` may be empty, for a command that is only checked and unchecked.
    QAction* add(Group group, const QString& text, const QList<QKeySequence>& keys, std::function<void()> run);
    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// Commands that have been disabled singly stay so.
    void setEnabled(Group group, bool enabled) { m_switches[group]->setEnabled(enabled); }
    void showHelp() const;

private:
    QWidget* m_window;
    QMenu* m_menu;
    std::array<QMenu*, groupCount> m_groups{};
    std::array<QActionGroup*, groupCount> m_switches{};
};

} // namespace uproar
