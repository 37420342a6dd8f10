#pragma once

#include <QPointer>
#include <QWebSocket>
#include <QWebSocketServer>

using namespace Qt::StringLiterals;

namespace uproar {

/// Twitch's chat server as its documentation describes it, on loopback.
class IrcServer : public QObject {
public:
    IrcServer()
    {
        listen();
        m_port = m_server.serverPort();
        connect(&m_server, &QWebSocketServer::newConnection, this, [this] {
            m_client = m_server.nextPendingConnection();
            m_client->setParent(this);
            connect(m_client, &QWebSocket::textMessageReceived, this, &IrcServer::receive);
        });
    }

    [[nodiscard]] std::string address() const { return u"ws://127.0.0.1:%1/#Room"_s.arg(m_port).toStdString(); }

    void listen() { m_server.listen(QHostAddress::LocalHost, m_port); }
    void shutDown()
    {
        m_server.close();
        m_client->abort();
    }

    void send(const QString& lines)
    {
        if (m_client)
            m_client->sendTextMessage(lines + u"\r\n"_s);
    }

    /// Each has an id and a sender of its own.
    QString comment(const QString& text)
    {
        return u"@color=#1E90FF;display-name=Viewer%1;id=id-%1;tmi-sent-ts=1700000000000 :viewer!viewer@viewer.tmi.twitch.tv PRIVMSG #room :%2"_s
            .arg(QString::number(++m_comments), text);
    }

    QStringList received;
    int joins = 0;
    bool answersPings = true;

private:
    void receive(const QString& frame)
    {
        const QString line = frame.trimmed();
        received << line;
        if (line.startsWith(u"JOIN")) {
            ++joins;
            send(u":tmi.twitch.tv 001 justinfan :Welcome, GLHF!\r\n@room-id=1 :tmi.twitch.tv ROOMSTATE #room"_s);
        } else if (line.startsWith(u"PING") && answersPings) {
            send(u":tmi.twitch.tv PONG tmi.twitch.tv :tmi.twitch.tv"_s);
        }
    }

    QWebSocketServer m_server{u"irc"_s, QWebSocketServer::NonSecureMode};
    QPointer<QWebSocket> m_client;
    quint16 m_port = 0;
    int m_comments = 0;
};

} // namespace uproar
