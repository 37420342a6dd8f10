#pragma once

#include "ui/shell/session.h"
#include "workflow/agreement_report.h"

#include <QTimer>
#include <QWidget>

class QDoubleSpinBox;
class QPushButton;
class QScrollArea;

namespace uproar {

class LabelChoices;

/// Agreement mode's figures, measured in the background whenever they are in view and something has changed.
class AgreementPage : public QWidget {
    Q_OBJECT
public:
    /// `tasks` become buttons.
    AgreementPage(Session& session, const QList<QAction*>& tasks, QAction* openQueue);

    [[nodiscard]] AgreementSettings settings() const;
    /// That the queue is to show. Rulings apply to the current labels, whatever snapshot is chosen.
    [[nodiscard]] LabelChoice::Round round() const;
    /// Empty while it is being measured.
    [[nodiscard]] const std::optional<AgreementReport>& report() const { return m_report; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void invalidate();
    void measure();
    void show(AgreementReport report);

    Session& m_session;
    LabelChoices* m_labels;
    QDoubleSpinBox* m_bin;
    QDoubleSpinBox* m_tolerance;
    QPushButton* m_queue;
    QScrollArea* m_area;
    std::optional<AgreementReport> m_report;
    bool m_isStale = false; // the project has changed since the measuring began
    QTimer m_due;
};

} // namespace uproar
