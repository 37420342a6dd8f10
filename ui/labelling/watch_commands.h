#pragma once

#include "ui/labelling/watch_recorder.h"
#include "ui/shell/commands.h"

namespace uproar {

/// Leads the assessor through what they are to watch: on to what is unseen, and to a stop where a range ends. Lets them
/// take back what they did not really see.
class WatchCommands : public QObject {
    Q_OBJECT
public:
    WatchCommands(Session& session, LabelDocument& document, Player& player, WatchRecorder& recorder,
                  Commands& commands);

    void setLabelling(bool labelling);

private:
    void goToUnseen();
    void takeBack();
    void stopAtRangeEnd();

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    WatchRecorder& m_recorder;
    QList<QAction*> m_actions;
    std::optional<Range> m_visited;
    MediaTime m_last{};
};

} // namespace uproar
