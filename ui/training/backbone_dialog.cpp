#include "ui/training/backbone_dialog.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/job_indicator.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QComboBox>
#include <QPushButton>

namespace uproar {

using Kind = Backbone::Kind;

BackboneDialog::BackboneDialog(QWidget* window, Session& session, BackboneCommands& commands)
    : QDialog(window)
    , m_session(session)
    , m_commands(commands)
    , m_caveat(wrappedLabel({}))
    , m_problem(wrappedLabel({}, "problem"))
    , m_pick(pushButton(tr("Use a file…")))
    , m_close(pushButton(tr("Close")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Video network"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(600);
    column->addWidget(hintLabel(tr("How the detector sees the video in this project. Downloads come from the networks' "
                                   "makers, and serve all your projects.")));
    column->addWidget(offerOf(Kind::motion, tr("Motion"),
                              tr("Sees where and how the picture moves. As fast as the video can be decoded.")));
    column->addWidget(offerOf(Kind::x3d, tr("X3D-S, recommended"),
                              tr("Recognises 400 actions, and names them in a moment's reason. About 30 MB.")));
    column->addWidget(offerOf(Kind::i3d, tr("I3D"),
                              tr("The paper's network. As accurate as X3D-S, and several times slower. 225 MB.")));
    column->addWidget(m_caveat);
    column->addWidget(m_problem);

    column->addWidget(rowOf({m_pick, new JobIndicator(session.installing(), tr("Installing")), nullptr, m_close}));
    m_problem->hide();

    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_pick, &QPushButton::clicked, this, [this] {
        m_problem->hide();
        pickFile(this, tr("Weights of X3D-S or I3D"),
                 tr("Weights (*.pyth *.pth *.pt *.ckpt *.bin *.safetensors);;All files (*)"),
                 std::bind_front(&BackboneCommands::install, &m_commands));
    });
    connect(&commands, &BackboneCommands::changed, this, &BackboneDialog::listWeights);
    connect(&session.installing(), &JobRunner::runningChanged, this, &BackboneDialog::showState);
    connect(&commands, &BackboneCommands::failed, this, [this](const QString& text) {
        m_problem->setText(text);
        m_problem->show();
    });
    listWeights();
    QPushButton* recommended = m_offers[std::to_underlying(Kind::x3d)].button;
    (recommended->isEnabled() ? recommended : m_close)->setFocus();
}

QWidget* BackboneDialog::offerOf(Kind kind, const QString& name, const QString& description)
{
    Offer& offer = m_offers[std::to_underlying(kind)] = {plainLabel({}, "quiet"), pushButton({}), new QComboBox};
    offer.weights->setAccessibleName(tr("Weights of %1").arg(name));
    connect(offer.weights, &QComboBox::activated, this, &BackboneDialog::showState);
    offer.button->setMinimumWidth(160);
    auto* card = new QWidget;
    setStyleName(card, "card");
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(14, 12, 14, 12);
    grid->setHorizontalSpacing(16);
    grid->addWidget(rowOf({plainLabel(name, "strong"), offer.weights, offer.state, nullptr}), 0, 0);
    grid->addWidget(hintLabel(description), 1, 0);
    grid->addWidget(offer.button, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    connect(offer.button, &QPushButton::clicked, this, [this, kind] {
        m_problem->hide();
        m_close->setFocus(); // or it would pass to the download's cancel button
        const std::optional<Backbone> backbone = candidate(kind);
        backbone && backbone->checkAtHand() ? m_commands.use(*backbone) : m_commands.download(kind);
    });
    return card;
}

std::optional<Backbone> BackboneDialog::candidate(Kind kind) const
{
    return Backbone::withId(m_offers[std::to_underlying(kind)].weights->currentData().toString().toStdString());
}

/// Each kind starts at weights that are missing, or else at the project's, or else at the newest.
void BackboneDialog::listWeights()
{
    for (const Offer& offer : m_offers)
        offer.weights->clear();
    const std::string used = m_commands.current().id();
    for (const Backbone& backbone :
         m_session.project() != nullptr ? backbonesFor(*m_session.project()) : installedBackbones()) {
        QComboBox* weights = m_offers[std::to_underlying(backbone.kind)].weights;
        weights->addItem(qText(backbone.hash).left(8), qText(backbone.id()));
        if (backbone.id() == used && candidate(backbone.kind)->checkAtHand())
            weights->setCurrentIndex(weights->count() - 1);
    }
    showState();
}

void BackboneDialog::showState()
{
    const bool isIdle = !m_session.installing().isRunning();
    for (const Kind kind : {Kind::motion, Kind::x3d, Kind::i3d}) {
        const auto [state, button, weights] = m_offers[std::to_underlying(kind)];
        const std::optional<Backbone> backbone = candidate(kind);
        const bool isAtHand = backbone && backbone->checkAtHand();
        const bool isUsed = isAtHand && m_commands.current().id() == backbone->id();
        weights->setVisible(weights->count() > 1);
        if (kind == Kind::motion || !backbone)
            state->setText(backbone ? tr("built in") : QString());
        else if (weights->count() > 1)
            state->setText(isAtHand ? QString() : tr("not on this machine"));
        else
            state->setText((isAtHand ? tr("weights %1") : tr("weights %1 are not on this machine"))
                               .arg(qText(backbone->hash).left(8)));
        if (isAtHand)
            button->setText(isUsed ? tr("In use") : tr("Use"));
        else
            button->setText(isIdle && downloadedBytes(kind) > 0 ? tr("Resume download") : tr("Download and use"));
        button->setAccessibleName(qText(Backbone::kindTitles[std::to_underlying(kind)]) + u' ' + button->text());
        button->setEnabled(isIdle && !isUsed);
    }
    m_pick->setEnabled(isIdle);
    QStringList caveats;
    for (const Message& caveat :
         m_session.project() != nullptr ? backboneCaveats(*m_session.project()) : std::vector<Message>())
        caveats << asSentence(qText(caveat));
    m_caveat->setText(caveats.join(u' '));
    m_caveat->setVisible(!caveats.isEmpty());
}

} // namespace uproar
