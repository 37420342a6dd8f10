#include "base/file_part.h"
#include "live/rollover.h"
#include "live/video_source.h"
#include "table/byte_file.h"
#include "workflow/file_names.h"

#include <QDateTime>
#include <QFileInfo>

using namespace std::chrono_literals;

namespace uproar {
namespace {

class FileSource final : public VideoSource {
public:
    explicit FileSource(std::string path)
        : m_next(std::move(path))
    {
    }

    Result<Arrival> open(const Arrival* before, TimeSpan span) override
    {
        if (!lookForNext())
            return failure("%1 cannot be read any further", m_path);
        if (before != nullptr && before->path == m_path)
            m_lastWritten = lastWritten();
        m_path = std::exchange(m_next, {});
        m_file.close();
        m_file.setFileName(QString::fromStdString(m_path));
        m_read = 0;
        m_end.reset();
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            return failure("Could not read %1: %2", m_path, m_file.errorString().toStdString());
        Result<Connection> connection
            = Connection::open({.name = m_path, .read = std::bind_front(&FileSource::read, this)});
        if (!connection && before == nullptr)
            return failure("%1. A recorder's FLV, MPEG-TS, Matroska or fragmented MP4 can be followed; any other video "
                           "is added once it is finished",
                           connection.error().message);
        UPROAR_CHECK(connection);

        MediaTime pause = std::chrono::milliseconds(m_lastWritten.msecsTo(QFileInfo(m_file).birthTime()));
        if (const auto apart = before != nullptr ? timeBetweenNames(before->path, m_path) : std::nullopt)
            pause = *apart - span.length() + connection->skipped() - before->connection.skipped();
        return Arrival{std::move(*connection), stemOf(m_path), m_path, pause < shortestGap ? MediaTime{} : pause};
    }

    void notePicture(MediaTime end) override { m_end = end; }

private:
    /// Not from the open file, whose times Qt reads only once. It may have been renamed a moment ago.
    [[nodiscard]] QDateTime lastWritten() const
    {
        const QFileInfo named(m_file.fileName());
        return named.exists() ? named.lastModified() : QDateTime::currentDateTimeUtc();
    }

    bool lookForNext()
    {
        if (m_next.empty())
            m_next = isReplacedAfter(m_file, m_read) ? m_path : successorOf(m_path);
        return !m_next.empty();
    }

    std::size_t read(std::span<char> bytes)
    {
        // Its recorder may still close the old file after it has opened the new one.
        SteadyClock::time_point nextLook = SteadyClock::now() + 700ms;
        while (true) {
            if (const qint64 count = m_file.read(bytes.data(), std::ssize(bytes)); count > 0) {
                m_read += count;
                reception->stir();
                return static_cast<std::size_t>(count);
            }
            if (stop.stop_requested() || !m_next.empty())
                return 0;
            // Only at the file's end is it known which of its times is now.
            if (const std::optional<MediaTime> end = std::exchange(m_end, std::nullopt))
                reception->observe(*end
                                   + std::chrono::milliseconds(
                                       std::max<qint64>(0, lastWritten().msecsTo(QDateTime::currentDateTimeUtc()))));
            if (SteadyClock::now() < nextLook) {
                pause(25ms, stop);
            } else {
                lookForNext();
                nextLook = SteadyClock::now() + 1s;
            }
        }
    }

    std::string m_path;
    std::string m_next; // once it is known
    QFile m_file;
    qint64 m_read = 0;
    QDateTime m_lastWritten; // the last file that was recorded
    std::optional<MediaTime> m_end; // of the recording, if it has grown since the clock was set
};

} // namespace

std::unique_ptr<VideoSource> fileSource(std::string path)
{
    return std::make_unique<FileSource>(std::move(path));
}

} // namespace uproar
