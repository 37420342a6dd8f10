#pragma once

#include "ui/training/backbone_commands.h"
#include "ui/training/model_commands.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QScrollArea;

namespace uproar {

/// Models mode: training, the versions, what to label next, and the evaluation. Nothing on it ends anyone's blindness.
class ModelsPage : public QWidget {
    Q_OBJECT
public:
    ModelsPage(Session& session, ModelCommands& commands, BackboneCommands& backbones, QAction* openMistakes);

Q_SIGNALS:
    void stretchChosen(const uproar::Range& range);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QWidget* trainingCard(BackboneCommands& backbones);
    [[nodiscard]] QWidget* evaluationBar(QAction* openMistakes);
    void readNews();

    Session& m_session;
    ModelCommands& m_commands;
    QLabel* m_news;
    QScrollArea* m_area;
    QTimer m_due;
    JobRunner m_reading;
};

} // namespace uproar
