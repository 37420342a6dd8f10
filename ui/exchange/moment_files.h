#pragma once

#include "ui/library/library.h"
#include "ui/review/review.h"
#include "ui/shell/commands.h"
#include "workflow/moment_export.h"

namespace uproar {

/// Exports reports, clips and lists of moments in the background.
class MomentFiles : public QObject {
    Q_OBJECT
public:
    MomentFiles(Session& session, const LabelDocument& document, const Library& library, const Review& review,
                Commands& commands, QWidget* window);

    [[nodiscard]] QAction* exportAction() const { return m_export; }
    [[nodiscard]] JobRunner& runner() { return m_runner; }
    /// Exports from the project at the path `project`, and asks before replacing a file.
    void write(const std::string& project, const MomentRequest& request);

private:
    void announce(const MomentRequest& request, const Exported& exported);

    Session& m_session;
    const LabelDocument& m_document;
    QWidget* m_window;
    QAction* m_export;
    MomentRequest m_last;
    JobRunner m_runner{JobRunner::Urgency::background};
};

} // namespace uproar
