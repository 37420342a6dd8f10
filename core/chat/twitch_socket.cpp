#include "chat/twitch_socket.h"

#include "base/backoff.h"
#include "chat/twitch_irc.h"

#include <QEventLoop>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTimer>
#include <QWebSocket>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto quietUntilPing = 5s;
constexpr auto quietUntilLost = 10s;
constexpr quint64 longestFrame = 1 << 20;
constexpr int mostLinesPerSecond = 20'000;

class Listener : public QObject {
public:
    explicit Listener(TwitchRoom room)
        : m_room(std::move(room))
    {
    }

    ~Listener() override { drop({}); }

    /// Also connects, pings or gives up, whichever is due.
    Hearing hear()
    {
        const Clock::time_point now = Clock::now();
        if (!m_socket && now >= m_due)
            open();
        else if (m_socket && now - m_heard > quietUntilLost)
            drop(message("the chat's server does not answer"));
        else if (m_isJoined && now - m_heard > quietUntilPing && !std::exchange(m_hasPinged, true))
            send(u"PING :tmi.twitch.tv"_s);
        if (now - m_counted >= 1s) {
            m_counted = now;
            m_lines = 0;
        }

        m_seen.add(m_chat->seen());
        Hearing hearing{m_chat->finish().value_or(Chat()), m_trouble, m_isJoined};
        m_chat.emplace(m_file, "twitch-irc", Job(), &m_seen);
        return hearing;
    }

private:
    void open()
    {
        m_socket = std::make_unique<QWebSocket>();
        m_socket->setMaxAllowedIncomingMessageSize(longestFrame);
        m_socket->setMaxAllowedIncomingFrameSize(longestFrame);
        m_opened = m_heard = Clock::now();
        connect(m_socket.get(), &QWebSocket::connected, this, [this] {
            send(u"CAP REQ :twitch.tv/tags twitch.tv/commands"_s);
            send(u"NICK justinfan%1"_s.arg(QRandomGenerator::global()->bounded(10'000, 100'000)));
            send(u"JOIN #"_s + QString::fromStdString(m_room.channel));
        });
        connect(m_socket.get(), &QWebSocket::textMessageReceived, this, &Listener::receive);
        connect(m_socket.get(), &QWebSocket::errorOccurred, this, [this](QAbstractSocket::SocketError error) {
            // Not Qt's own words for a refused handshake, which may quote the address.
            drop(error == QAbstractSocket::SslHandshakeFailedError
                     ? message("the chat's server is not who it claims to be")
                     : lost());
        });
        connect(m_socket.get(), &QWebSocket::disconnected, this, [this] { drop(lost()); });
        m_socket->open(QUrl(QString::fromStdString(m_room.server)));
    }

    [[nodiscard]] Message lost() const
    {
        return message(m_isJoined ? "the chat's server hung up" : "the chat's server cannot be reached");
    }

    void send(const QString& line) { m_socket->sendTextMessage(line + u"\r\n"_s); }

    void drop(const Message& reason)
    {
        if (!m_socket)
            return;
        m_socket->disconnect(this);
        m_socket->setParent(this);
        m_socket.release()->deleteLater(); // it may be in the middle of a signal
        if (std::exchange(m_isJoined, false))
            m_backoff.noteConnection(m_heard - m_opened);
        m_trouble = reason;
        m_due = Clock::now() + m_backoff.next();
    }

    void receive(const QString& frame)
    {
        m_heard = Clock::now();
        m_hasPinged = false;
        for (const QByteArray& bytes : frame.toUtf8().split('\n')) {
            const QByteArrayView text = QByteArrayView(bytes).trimmed();
            if (text.isEmpty() || !m_socket || ++m_lines > mostLinesPerSecond)
                continue;
            const bool isBare = !text.startsWith('@') && !text.startsWith(':');
            const std::string whole = (isBare ? ":server " : "") + text.toByteArray().toStdString();
            obey(IrcLine(whole));
        }
    }

    void obey(const IrcLine& line)
    {
        if (line.command == "PING") {
            send(u"PONG "_s + QString::fromUtf8(line.channel));
        } else if (line.command == "RECONNECT") {
            drop(message("the chat's server is restarting"));
        } else if (line.command == "NOTICE" && line.tag("msg-id") == "msg_channel_suspended") {
            drop(message("the channel %1 is suspended, or does not exist", m_room.channel));
        } else if (line.command == "001" || line.channel.starts_with('#')) {
            m_isJoined = true;
            m_trouble.reset();
            IrcLog(*m_chat).add(line, 0);
        }
    }

    TwitchRoom m_room;
    ByteFile m_file = ByteFile::named(m_room.channel);
    SeenItems m_seen;
    std::optional<ChatBuilder> m_chat{std::in_place, m_file, "twitch-irc", Job(), &m_seen};
    Backoff m_backoff;
    std::optional<Message> m_trouble;
    Clock::time_point m_due;
    Clock::time_point m_opened;
    Clock::time_point m_heard;
    Clock::time_point m_counted;
    int m_lines = 0; // since then
    bool m_isJoined = false;
    bool m_hasPinged = false;
    std::unique_ptr<QWebSocket> m_socket;
};

} // namespace

std::optional<TwitchRoom> TwitchRoom::parse(const std::string& text)
{
    static const QRegularExpression twitch(
        uR"(^(?:twitch:/*#?|#|(?:https?://)?(?:www\.|m\.)?twitch\.tv/(?:popout/)?)(\w{1,25})(?:/chat)?/?(?:[?#].*)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression socket(
        uR"(^(wss?://[^#]+)#(\w{1,25})$|^(wss?://[^/?#]+)/(\w{1,25})$|^(wss?://[^#]+)$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QString address = QString::fromStdString(text).trimmed();
    if (const QRegularExpressionMatch match = twitch.match(address); match.hasMatch())
        return TwitchRoom{"wss://irc-ws.chat.twitch.tv:443", match.captured(1).toLower().toStdString()};
    const QRegularExpressionMatch match = socket.match(address);
    if (!match.hasMatch())
        return std::nullopt;
    const QString channel = match.captured(2) + match.captured(4);
    return TwitchRoom{(match.captured(1) + match.captured(3) + match.captured(5)).toStdString(),
                      channel.isEmpty() ? "chat" : channel.toLower().toStdString()};
}

void listenTo(const TwitchRoom& room, const std::stop_token& stop, const std::function<void(Hearing)>& onHearing)
{
    QEventLoop loop;
    Listener listener(room);
    QTimer pace;
    QObject::connect(&pace, &QTimer::timeout, &loop, [&] {
        onHearing(listener.hear());
        if (stop.stop_requested())
            loop.quit();
    });
    pace.start(50ms);
    loop.exec();
}

} // namespace uproar
