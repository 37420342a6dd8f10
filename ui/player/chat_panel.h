#pragma once

#include "base/comment.h"
#include "ui/player/player.h"

#include <QDeadlineTimer>
#include <QWidget>

class QLabel;
class QTableView;

namespace uproar {

class ChatModel;

/// The comments as a list whose last visible row is the newest so far. It stops following for a while when the user
/// scrolls, a click goes to that comment, and a right click offers to bring it to the playhead.
class ChatPanel : public QWidget {
    Q_OBJECT
public:
    ChatPanel(Player& player, QWidget* searchBox);

    void setChat(std::shared_ptr<const Chat> chat);
    /// The same live chat, without its first `dropped` comments and with some more.
    void extendChat(std::shared_ptr<const Chat> chat, int dropped);

    /// The places of the comments to list, or nothing for all.
    void setFilter(std::optional<std::vector<int>> comments);

Q_SIGNALS:
    void anchored(int comment);

private:
    void follow();

    Player& m_player;
    QLabel* m_heading;
    ChatModel* m_model;
    QTableView* m_view;
    QDeadlineTimer m_resume;
};

} // namespace uproar
