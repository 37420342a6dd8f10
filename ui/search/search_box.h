#pragma once

#include "ui/player/player.h"
#include "ui/search/search.h"
#include "ui/shell/commands.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace uproar {

/// The field above the chat, its tally, and the keys that go through the mentions.
class SearchBox : public QWidget {
    Q_OBJECT
public:
    SearchBox(Session& session, Search& search, Player& player, Commands& commands);

    void clear();

Q_SIGNALS:
    /// The keyboard should go back to the window.
    void finished();
    /// Replaces the last such news.
    void said(const QString& text);

private:
    void jump(int direction);
    void toggleFollowing();
    void showTally();

    Session& m_session;
    Search& m_search;
    Player& m_player;
    QLineEdit* m_field;
    QLabel* m_tally;
    bool m_awaitsMentions = false; // to jump to the next
};

} // namespace uproar
