#pragma once

#include "ui/shell/commands.h"
#include "ui/shell/session.h"
#include "workflow/evaluate.h"

namespace uproar {

/// What the window can be told to do with models, and the choices and results that go with that.
class ModelCommands : public QObject {
    Q_OBJECT
public:
    ModelCommands(Session& session, Commands& commands, QWidget* window);

    /// 0 is no model.
    void use(int number);
    void exportVersion(int number);
    void importFrom(const QString& path);
    /// Empty until there has been one, and again once another model is active.
    [[nodiscard]] const std::optional<Evaluation>& evaluation() const { return m_evaluation; }

    TrainingChoices choices;
    std::optional<int> folds; // of the next evaluation
    QAction* retrain;
    QAction* update;
    QAction* rollBack;
    QAction* evaluate;
    QAction* options;
    QAction* testSet;
    QAction* pickImport;
    QAction* adapt;

Q_SIGNALS:
    void lossesMeasured(float training, float heldOut);
    void evaluationChanged();

private:
    void train(bool incremental);
    void startEvaluation();
    void goBack();
    void setEvaluation(std::optional<Evaluation> evaluation);
    void enableActions();

    Session& m_session;
    QWidget* m_window;
    std::optional<Evaluation> m_evaluation;
    int m_active = 0;
};

} // namespace uproar
