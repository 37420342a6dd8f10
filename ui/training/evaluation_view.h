#pragma once

#include "learn/results.h"

#include <QWidget>

namespace uproar {

/// An evaluation's table, plots and method. It gives no moment away.
class EvaluationView : public QWidget {
    Q_OBJECT
public:
    explicit EvaluationView(const std::optional<Evaluation>& evaluation);

private:
    [[nodiscard]] static QWidget* figuresCard(const Evaluation& evaluation);
};

} // namespace uproar
