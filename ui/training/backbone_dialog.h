#pragma once

#include "ui/training/backbone_commands.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;

namespace uproar {

/// The three backbones, each with one button that gets it and uses it. A download goes on after it has closed.
class BackboneDialog : public QDialog {
    Q_OBJECT
public:
    BackboneDialog(QWidget* window, Session& session, BackboneCommands& commands);

private:
    struct Offer {
        QLabel* state = nullptr;
        QPushButton* button = nullptr;
        QComboBox* weights = nullptr; // shown where there are several. Its data are ids
    };

    [[nodiscard]] QWidget* offerOf(Backbone::Kind kind, const QString& name, const QString& description);
    [[nodiscard]] std::optional<Backbone> candidate(Backbone::Kind kind) const;
    void listWeights();
    void showState();

    Session& m_session;
    BackboneCommands& m_commands;
    std::array<Offer, Backbone::kindNames.size()> m_offers;
    QLabel* m_caveat;
    QLabel* m_problem;
    QPushButton* m_pick;
    QPushButton* m_close;
};

} // namespace uproar
