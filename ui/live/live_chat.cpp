#include "ui/live/live_chat.h"

#include "chat/chat_journal.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr int onScreen = 10; // seconds for which a bullet stays, at most
constexpr int ahead = 12;
constexpr int longestPast = 300;
constexpr std::size_t mostPast = 3000; // comments

} // namespace

LiveChat::LiveChat(Session& session, const Player& player)
    : m_session(session)
    , m_player(player)
{
    m_pace.setInterval(200ms);
    connect(&m_pace, &QTimer::timeout, this, &LiveChat::refill);
    connect(&player, &Player::sought, this, &LiveChat::refill);
}

void LiveChat::follow(std::shared_ptr<const ChatJournal> journal)
{
    if (journal == m_journal)
        return;
    m_reading.cancel();
    m_journal = std::move(journal);
    m_first = m_end = -longestPast;
    m_journal ? m_pace.start() : m_pace.stop();
}

void LiveChat::refill()
{
    if (!m_journal || m_reading.isRunning())
        return;
    const int settled = m_journal->extent().seconds;
    const int now = std::min(secondOf(m_player.now()), settled);
    const bool continues = now - onScreen >= m_first && now <= m_end + ahead;
    const int from = continues ? m_end : now - (3 * onScreen);
    const int end = std::min(now + ahead, settled);
    if (end <= from)
        return;

    const std::shared_ptr<const Chat> old = continues ? m_session.chat() : std::make_shared<Chat>();
    const std::span<const Comment> past = commentsIn(old->comments, {{}, std::chrono::seconds(now - (2 * onScreen))});
    const int crowded = past.size() > mostPast ? secondOf(past[past.size() - mostPast].time) : -longestPast;
    const int first = continues ? std::max({m_first, now - longestPast, crowded}) : from;
    const auto dropped = std::ssize(commentsIn(old->comments, {{}, std::chrono::seconds(first)}));
    m_reading.start(
        [=, journal = m_journal, mutes = m_session.mutes()](const Job&) {
            auto chat = std::make_shared<Chat>();
            chat->comments.assign(old->comments.begin() + dropped, old->comments.end());
            Chat more = journal->read(from, end).value_or(Chat());
            mutes.applyTo(more);
            chat->comments.append_range(more.comments);
            return chat;
        },
        [=, this](std::shared_ptr<const Chat> chat) {
            m_first = first;
            m_end = end;
            m_session.setLiveChat(std::move(chat), continues ? std::optional(static_cast<int>(dropped)) : std::nullopt);
        });
}

} // namespace uproar
