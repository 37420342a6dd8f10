#pragma once

#include "tests/support/support.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>

namespace uproar {

inline quint16 freePort()
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

/// A program that is killed with the test.
class Child {
public:
    Child(const QString& program, const QStringList& arguments)
    {
        m_process.setStandardOutputFile(QProcess::nullDevice());
        m_process.setStandardErrorFile(QProcess::nullDevice());
        m_process.start(program, arguments);
        m_process.waitForStarted();
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    void send(int signal) const { kill(static_cast<pid_t>(m_process.processId()), signal); }

private:
    QProcess m_process;
};

/// The real ffmpeg, sending a clip in real time.
inline std::unique_ptr<Child> broadcast(const std::string& clip, const std::string& to,
                                        const QString& options = u"-f flv"_s)
{
    return std::make_unique<Child>(
        QStringLiteral(UPROAR_FFMPEG),
        QStringList{u"-nostdin"_s, u"-re"_s, u"-i"_s, QString::fromStdString(clip), u"-c"_s, u"copy"_s}
            << options.split(u' ') << QString::fromStdString(to));
}

/// The real mediamtx, on loopback, with one stream.
class MediaServer {
public:
    explicit MediaServer(const Scratch& scratch, const QString& hlsVariant = u"mpegts"_s)
        : m_settings(scratch.write(std::to_string(m_rtmp) + ".yml",
                                   u"rtsp: no\nwebrtc: no\nrtmpAddress: 127.0.0.1:%1\nhlsAddress: 127.0.0.1:%2\n"
                                   "srtAddress: 127.0.0.1:%3\nhlsVariant: %4\nhlsAlwaysRemux: yes\nreadTimeout: 60s\n"
                                   "paths:\n  all_others:\n"_s.arg(m_rtmp)
                                       .arg(m_hls)
                                       .arg(m_srt)
                                       .arg(hlsVariant)
                                       .toUtf8()))
    {
        start();
    }

    void start()
    {
        process
            = std::make_unique<Child>(QStringLiteral(UPROAR_MEDIAMTX), QStringList{QString::fromStdString(m_settings)});
        const auto answers = [this] {
            QTcpSocket socket;
            socket.connectToHost(QHostAddress::LocalHost, m_hls);
            return socket.waitForConnected(100);
        };
        if (!QTest::qWaitFor(answers, 30s))
            qFatal("mediamtx did not start");
    }

    [[nodiscard]] std::string rtmp() const { return "rtmp://127.0.0.1:" + std::to_string(m_rtmp) + "/live/show"; }
    [[nodiscard]] std::string hls() const
    {
        return "http://127.0.0.1:" + std::to_string(m_hls) + "/live/show/index.m3u8";
    }
    [[nodiscard]] std::string srt() const
    {
        return "srt://127.0.0.1:" + std::to_string(m_srt) + "?streamid=read:live/show";
    }

    std::unique_ptr<Child> process;

private:
    quint16 m_rtmp = freePort();
    quint16 m_hls = freePort();
    quint16 m_srt = freePort();
    std::string m_settings;
};

/// Serves fixed pages on loopback.
class PageServer : public QTcpServer {
public:
    PageServer()
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
                requests << socket->readAll();
                const QByteArray path = requests.back().split(' ').value(1).split('?').front();
                const QByteArray body = pages.value(path);
                const QByteArray status = pages.contains(path) ? "200 OK" : "404 Not Found";
                socket->write("HTTP/1.0 " + (isFailing ? "503 Busy" : status)
                              + "\r\nContent-Length: " + QByteArray::number(body.size())
                              + (body.startsWith("<html") ? "\r\nContent-Type: text/html" : "") + "\r\n\r\n" + body);
                socket->disconnectFromHost();
            });
        });
    }

    [[nodiscard]] std::string address(const std::string& path) const
    {
        return "http://127.0.0.1:" + std::to_string(serverPort()) + path;
    }

    QHash<QByteArray, QByteArray> pages;
    QByteArrayList requests;
    bool isFailing = false;
};

} // namespace uproar
