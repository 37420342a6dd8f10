#include "ui/shell/welcome.h"

#include "ui/shell/widgets.h"

#include <QPushButton>

namespace uproar {

Welcome::Welcome(Opener& opener, JobRunner& adding, QAction* watch)
{
    auto* pick = new QPushButton(tr("Choose files…"));
    pick->setObjectName("primary");
    auto* demo = new QPushButton(tr("Try the synthetic demo"));
    connect(pick, &QPushButton::clicked, &opener, &Opener::pickMedia);
    connect(demo, &QPushButton::clicked, &opener, &Opener::openDemo);
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    for (QPushButton* button : {pick, pushButtonFor(watch), demo}) {
        button->setAutoDefault(true);
        row->addWidget(button);
    }
    setFocusProxy(pick);

    auto* logo = new QLabel;
    logo->setPixmap(QIcon(QStringLiteral(":/uproar.svg")).pixmap(72));
    const QString invitation = tr("Drop a video, its chat, or a whole folder");
    QLabel* title = plainLabel(invitation, "title");
    QLabel* formats = plainLabel(tr("Chat from Bilibili, Twitch, YouTube or Niconico, or in a table. Your files stay "
                                    "where they are, unchanged."),
                                 "quiet");
    auto* column = new QVBoxLayout(this);
    column->setSpacing(14);
    column->addStretch();
    for (QWidget* widget : std::initializer_list<QWidget*>{logo, title, formats, buttons})
        column->addWidget(widget, 0, Qt::AlignHCenter);
    column->addStretch();

    connect(&adding, &JobRunner::progressed, this, [this, title](const QString& stage) {
        title->setText(fontMetrics().elidedText(stage, Qt::ElideMiddle, 300) + u'…');
    });
    connect(&adding, &JobRunner::runningChanged, this, [=](bool running) {
        title->setText(invitation);
        formats->setVisible(!running);
        buttons->setVisible(!running);
    });
}

} // namespace uproar
