#pragma once

#include "ui/shell/commands.h"
#include "ui/shell/session.h"
#include "workflow/assignments.h"

namespace uproar {

/// What the lead does with a study, and how an assessor's file goes out and comes back.
class StudyCommands : public QObject {
    Q_OBJECT
public:
    StudyCommands(Session& session, Commands& commands, QWidget* window);

    void merge(const QStringList& paths);

    QAction* setUp;
    QAction* assign;
    QAction* pickMerge;
    QAction* snapshot;

    QAction* handIn;

private:
    void enable();
    void askAssign();
    void write(const std::vector<AssignRequest>& requests);
    void askSnapshot();

    void askHandIn();

    Session& m_session;
    QWidget* m_window;
};

} // namespace uproar
