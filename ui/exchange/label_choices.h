#pragma once

#include "ui/shell/session.h"
#include "workflow/label_choice.h"

#include <QComboBox>

namespace uproar {

/// The current labels, or a snapshot. It follows the project.
class LabelChoices : public QComboBox {
    Q_OBJECT
public:
    enum class Rounds { hidden, offered };
    LabelChoices(Session& session, Rounds rounds);

    [[nodiscard]] LabelChoice choice() const;

private:
    void refresh();

    Session& m_session;
    Rounds m_rounds;
};

} // namespace uproar
