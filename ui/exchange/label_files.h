#pragma once

#include "ui/shell/commands.h"
#include "ui/shell/session.h"
#include "workflow/label_export.h"
#include "workflow/label_import.h"

namespace uproar {

/// Imports and exports labels, and asks what a file does not say.
class LabelFiles : public QObject {
    Q_OBJECT
public:
    LabelFiles(Session& session, Commands& commands, QWidget* window);

    void importFile(const QString& path);
    [[nodiscard]] QAction* exportAction() const { return m_export; }

private:
    void askAbout(const QString& path, const ImportQuestions& questions);
    void import(const QString& path, const ImportAnswers& answers);
    void askExport();
    void write(ExportRequest request, const QString& path);

    Session& m_session;
    QWidget* m_window;
    QAction* m_export;
};

} // namespace uproar
