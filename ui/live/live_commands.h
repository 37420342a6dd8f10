#pragma once

#include "ui/labelling/label_document.h"
#include "ui/live/desktop_alerts.h"
#include "ui/live/live_chat.h"
#include "ui/live/live_streams.h"
#include "ui/shell/opener.h"

namespace uproar {

/// Starts and stops live streams, shows the open one, and raises the alerts of all.
class LiveCommands : public QObject {
    Q_OBJECT
public:
    LiveCommands(Session& session, LabelDocument& document, Player& player, Opener& opener, Commands& commands,
                 QWidget* window);

    [[nodiscard]] Result<> watch(const LiveRequest& request);
    [[nodiscard]] LiveStreams& streams() { return m_streams; }
    /// Alerts would tell a blind assessor what the detector thinks, so there are none then.
    void setBlind(bool isBlind);

    QAction* start = nullptr;
    QAction* goLive = nullptr;
    QAction* toAlert = nullptr;
    QAction* stop = nullptr;

Q_SIGNALS:
    void alerted(const QString& text);
    /// The player has to be shown.
    void showing();

private:
    struct Alert {
        std::string projectPath;
        std::string recording;
        MediaTime start{};
    };

    void askForSource();
    void askToStop();
    void showOpenStream();
    void show(const LiveStreams::Stream& stream, bool hasNewScores);
    bool open(const std::string& projectPath, const std::string& recording);
    void raise(const LiveStreams::Stream& stream, const Moment& moment);
    void jumpToAlert();
    void enable();

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    Opener& m_opener;
    QWidget* m_window;
    LiveChat m_chat{m_session, m_player};
    DesktopAlerts m_desktop;
    std::vector<Alert> m_alerts; // those that have not been jumped to, or else the last that has
    bool m_hasSeenAll = false;
    bool m_isBlind = false;
    LiveStreams m_streams;
};

} // namespace uproar
