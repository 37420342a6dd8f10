#pragma once

#include "ui/shell/dialogs.h"
#include "workflow/pairing.h"

class QCheckBox;
class QTableWidget;

namespace uproar {

/// Shows which videos, chats and parts belong together, before they are added. It opens itself.
class PairingDialog : public FormDialog {
    Q_OBJECT
public:
    PairingDialog(QWidget* window, Pairing joined, const std::function<void(const Pairing&)>& use);

private:
    [[nodiscard]] Pairing pairing() const;
    [[nodiscard]] Pairing chosen() const;
    void fill();

    Pairing m_joined;
    QLabel* m_summary;
    QTableWidget* m_table;
    QCheckBox* m_joins;
};

} // namespace uproar
