#include "ui/training/backbone_commands.h"

#include "ui/shell/text.h"
#include "ui/training/backbone_dialog.h"
#include "ui/training/region_dialog.h"

#include <QMetaMethod>

namespace uproar {

BackboneCommands::BackboneCommands(Session& session, Player& player, Commands& commands, QWidget* window)
    : choose(commands.add(Commands::model, tr("Video network…"), {Qt::Key_F7},
                          [this] { (new BackboneDialog(m_window, m_session, *this))->open(); }))
    , drawRegion(commands.add(Commands::model, tr("Presenter's region…"), {Qt::Key_F8},
                              [this, &player] {
                                  player.setPlaying(false);
                                  if (player.picture().isNull())
                                      m_session.report(
                                          {message("A region is drawn on a picture. Go to a time that shows one")});
                                  else
                                      askRegion(m_window, m_session, player.picture());
                              }))
    , m_session(session)
    , m_window(window)
{
    session.enableWithProject(choose);
    session.enableWithProject(drawRegion);
    for (const auto signal : {&Session::projectOpened, &Session::refreshed, &Session::modelsChanged})
        connect(&session, signal, this, &BackboneCommands::changed);
}

Backbone BackboneCommands::current() const
{
    return m_session.project() != nullptr ? backboneOf(*m_session.project()).value_or(Backbone()) : Backbone();
}

void BackboneCommands::use(const Backbone& backbone)
{
    if (const Result<> set = setBackbone(*m_session.project(), backbone); !set)
        return fail(set.error());
    m_session.rescore();
    Q_EMIT changed();
}

void BackboneCommands::download(Backbone::Kind kind)
{
    obtain(std::bind_front(downloadBackbone, kind));
}

void BackboneCommands::install(const QString& path)
{
    obtain(std::bind_front(installBackbone, path.toStdString()));
}

void BackboneCommands::obtain(const std::function<Result<Backbone>(const Job&)>& work)
{
    m_session.installing().start(work, [this, path = m_session.project()->path()](const Result<Backbone>& backbone) {
        if (!backbone)
            return fail(backbone.error());
        Q_EMIT installed();
        Q_EMIT m_session.newsArrived(tr("%1 is installed.").arg(qText(backbone->title())));
        if (m_session.project() != nullptr && m_session.project()->path() == path)
            use(*backbone);
    });
}

void BackboneCommands::fail(const Error& error)
{
    if (isSignalConnected(QMetaMethod::fromSignal(&BackboneCommands::failed)))
        Q_EMIT failed(qText(error.message));
    else
        m_session.report({error.message});
}

} // namespace uproar
