#pragma once

#include "ui/player/player.h"
#include "ui/shell/commands.h"
#include "ui/shell/session.h"
#include "workflow/backbone.h"

namespace uproar {

/// What the window can be told about how the detector sees: with which video network, and at which part of the picture.
class BackboneCommands : public QObject {
    Q_OBJECT
public:
    BackboneCommands(Session& session, Player& player, Commands& commands, QWidget* window);

    /// Each makes it the project's, the last two once its weights are installed.
    void use(const Backbone& backbone);
    void download(Backbone::Kind kind);
    void install(const QString& path);
    /// The project's.
    [[nodiscard]] Backbone current() const;

    QAction* choose;
    QAction* drawRegion;

Q_SIGNALS:
    void changed();
    void installed();
    /// For the dialog to show. While there is none, the session reports it.
    void failed(const QString& text);

private:
    void obtain(const std::function<Result<Backbone>(const Job&)>& work);
    void fail(const Error& error);

    Session& m_session;
    QWidget* m_window;
};

} // namespace uproar
