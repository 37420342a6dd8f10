#include "base/file_part.h"
#include "live/resolver.h"
#include "live/video_source.h"
#include "workflow/file_names.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QStandardPaths>
#include <QThread>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

/// conda-forge's FFmpeg is built without SRT, so the program of SRT's makers receives it.
QString srtProgram()
{
    return QStandardPaths::findExecutable(u"srt-live-transmit"_s);
}

/// That program, with the stream on its standard output.
class SrtReceiver {
public:
    SrtReceiver(const Address& address, std::function<bool()> mustStop)
        : m_mustStop(std::move(mustStop))
        , m_firstByte(address.secret().contains("listener") ? QDeadlineTimer::Forever : QDeadlineTimer(10s))
    {
        m_process.setStandardErrorFile(QProcess::nullDevice());
        m_process.setUnixProcessParameters(QProcess::UnixProcessFlag::ResetSignalHandlers); // so it dies with its pipe
        m_process.start(srtProgram(), {u"-q"_s, u"-a:no"_s, QString::fromStdString(address.secret()), u"file://con"_s});
        m_process.waitForStarted();
        m_process.moveToThread(nullptr);
    }
    SrtReceiver(const SrtReceiver&) = delete;
    SrtReceiver& operator=(const SrtReceiver&) = delete;
    ~SrtReceiver()
    {
        adopt();
        m_process.kill();
        m_process.waitForFinished();
    }

    std::size_t read(std::span<char> bytes)
    {
        adopt();
        while (m_process.bytesAvailable() == 0 && m_process.state() != QProcess::NotRunning && !m_mustStop()
               && !m_firstByte.hasExpired())
            m_process.waitForReadyRead(50);
        m_firstByte = QDeadlineTimer::Forever;
        const qint64 count = m_process.read(bytes.data(), std::ssize(bytes));
        m_process.moveToThread(nullptr);
        return static_cast<std::size_t>(std::max<qint64>(count, 0));
    }

private:
    /// A connection may be opened on one thread and read on another.
    void adopt() { m_process.moveToThread(QThread::currentThread()); }

    std::function<bool()> m_mustStop;
    QDeadlineTimer m_firstByte; // the program can miss a refusal that comes at once, and then waits for good
    QProcess m_process;
};

class ServerSource final : public VideoSource {
public:
    ServerSource(Address address, std::string name)
        : m_address(std::move(address))
        , m_name(std::move(name))
    {
    }

    Result<Arrival> open(const Arrival* before, TimeSpan span) override
    {
        const Connection* last = before != nullptr ? &before->connection : nullptr;
        Result<Connection> connection = m_isPage == true ? cancelled() : connect(m_address, {}, last);
        if (!connection && m_address.mayBePage() && m_isPage != false && !stop.stop_requested()) {
            const Result<Resolved> found = resolve(m_address, stop);
            if (!found)
                return m_isPage ? std::unexpected(found.error())
                                : failure("%1. %2", connection.error().message, found.error().message);
            m_isPage = true;
            m_name = found->channel.empty() ? m_name : found->channel;
            connection = connect(found->address, found->headers, last);
        }
        UPROAR_CHECK(connection);
        m_isPage = m_isPage.value_or(false);
        m_longestStall = connection->isSegmented() ? 120s : 6s; // FFmpeg knows how long the segments are

        // What came while its format was being found out is waiting, and is that much older than now.
        const MediaTime waiting
            = std::min<MediaTime>(std::chrono::floor<MediaTime>(SteadyClock::now() - m_tried), 1500ms);
        const MediaTime pause = reception->now().value_or(MediaTime{}) - waiting - span.end;
        return Arrival{std::move(*connection),
                       m_name + nameStampOfNow(),
                       {},
                       std::max<MediaTime>(pause, shortestGap + 100ms)}; // a break is always marked
    }

    void notePicture(MediaTime end) override
    {
        reception->observe(end);
        m_isFlowing = true;
        m_deadline = SteadyClock::now() + m_longestStall;
    }

private:
    Result<Connection> connect(const Address& address, const std::string& headers, const Connection* last)
    {
        m_tried = SteadyClock::now();
        m_deadline = m_tried + 40s;
        m_isFlowing = false;
        Feed feed{m_address.host(),
                  address.secret(),
                  headers,
                  {},
                  [this] { return stop.stop_requested() || SteadyClock::now() > m_deadline; },
                  [this](const std::string& reason) {
                      if (m_isFlowing)
                          reception->setTrouble(Reception::video,
                                                message("%1 is not sending: %2", m_address.host(), reason));
                      return m_isFlowing;
                  }};
        if (address.isSrt())
            feed.read = std::bind_front(&SrtReceiver::read, std::make_shared<SrtReceiver>(address, feed.mustStop));
        Result<Connection> connection = Connection::open(feed, last);
        if (!connection && feed.mustStop())
            return failure("%1 sends no video", m_address.host());
        return connection;
    }

    Address m_address;
    std::string m_name;
    std::optional<bool> m_isPage; // once either way has worked
    SteadyClock::time_point m_tried;
    SteadyClock::time_point m_deadline;
    std::chrono::seconds m_longestStall{};
    bool m_isFlowing = false;
};

} // namespace

std::unique_ptr<VideoSource> serverSource(Address address, std::string name)
{
    return std::make_unique<ServerSource>(std::move(address), std::move(name));
}

Result<> checkSrt()
{
    if (srtProgram().isEmpty())
        return failure("SRT needs the program srt-live-transmit. Install the package srt-tools, or srt on macOS");
    return {};
}

} // namespace uproar
