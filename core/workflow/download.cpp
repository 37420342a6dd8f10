#include "workflow/download.h"

#include "table/text_file.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

/// Holds the server's name for the version of the file that is being fetched.
QString noteOf(const QString& partial)
{
    return partial + u".version"_s;
}

class Transfer {
public:
    Transfer(const QUrl& address, QFile& file, qint64 mostBytes)
        : m_address(address)
        , m_file(file)
        , m_mostBytes(mostBytes)
    {
    }

    Result<> run(const Job& job)
    {
        QNetworkAccessManager network;
        const std::unique_ptr<QNetworkReply> reply(network.get(request()));
        QEventLoop loop;
        QTimer ticks;
        QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, [&] {
            if (m_outcome = m_outcome.and_then([&] { return receive(*reply); }); !m_outcome)
                loop.quit();
        });
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        QObject::connect(&ticks, &QTimer::timeout, &loop, [&] {
            job.report(message("Downloading %1", m_address.fileName().toStdString()),
                       m_total > 0 ? static_cast<double>(m_file.size()) / static_cast<double>(m_total) : 0);
            if (job.isCancelled())
                loop.quit();
        });
        ticks.start(100ms);
        loop.exec();
        if (job.isCancelled())
            return cancelled();
        UPROAR_CHECK(m_outcome.and_then([&] { return receive(*reply); }));
        if (reply->error() != QNetworkReply::NoError || m_file.size() < m_total)
            return problem(
                m_file.size() > 0
                    ? translatable("Could not download %1: %2. Try again, and it goes on from where it stopped")
                    : translatable("Could not download %1: %2"),
                reply->error() == QNetworkReply::NoError ? message("it was cut short")
                                                         : toArgument(reply->errorString().toStdString()));
        return {};
    }

    /// Whether the server turned down the range, so that only starting again can help.
    bool isRangeRefused = false;

private:
    [[nodiscard]] QNetworkRequest request() const
    {
        QNetworkRequest request(m_address);
        request.setTransferTimeout(30s);
        request.setRawHeader("Accept-Encoding", "identity"); // ranges count the bytes as they are sent
        if (QFile note(noteOf(m_file.fileName()));
            m_file.size() > 0 && note.open(QIODevice::ReadOnly) && note.size() > 0) {
            request.setRawHeader("Range", "bytes=" + QByteArray::number(m_file.size()) + '-');
            request.setRawHeader("If-Range", note.read(1024));
        }
        return request;
    }

    Result<> begin(const QNetworkReply& reply, int status)
    {
        const QByteArray expected = "bytes " + QByteArray::number(m_file.size()) + '-';
        isRangeRefused = status == 416 || (status == 206 && !reply.rawHeader("Content-Range").startsWith(expected));
        if (isRangeRefused || (status != 200 && status != 206))
            return problem(translatable("Could not download %1: the server answered %2"), status);
        if (status == 200) {
            const QByteArray tag = reply.rawHeader("ETag"); // a weak one may not be used for ranges
            m_file.resize(0);
            UPROAR_CHECK(writeFile(noteOf(m_file.fileName()).toStdString(),
                                   (tag.startsWith('"') ? tag : reply.rawHeader("Last-Modified")).toStdString()));
        }
        m_total = m_file.size()
            + std::min(reply.header(QNetworkRequest::ContentLengthHeader).toLongLong(), m_mostBytes + 1);
        return {};
    }

    Result<> receive(QNetworkReply& reply)
    {
        const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (status == 0 || status / 100 == 3)
            return {};
        if (!std::exchange(m_hasBegun, true))
            UPROAR_CHECK(begin(reply, status));
        const QByteArray bytes = reply.isOpen() ? reply.readAll() : QByteArray();
        if (std::max(m_total, m_file.size() + bytes.size()) > m_mostBytes) {
            m_file.resize(0);
            return problem(translatable("Could not download %1: it is larger than %2 MB"), m_mostBytes >> 20);
        }
        if (m_file.write(bytes) != bytes.size())
            return failure("Could not save %1: %2", m_file.fileName().toStdString(),
                           m_file.errorString().toStdString());
        return {};
    }

    [[nodiscard]] std::unexpected<Error> problem(const char* pattern, const auto& detail) const
    {
        return failure(pattern, m_address.toDisplayString(QUrl::RemoveUserInfo).toStdString(), detail);
    }

    const QUrl& m_address;
    QFile& m_file;
    qint64 m_mostBytes;
    qint64 m_total = 0;
    bool m_hasBegun = false;
    Result<> m_outcome;
};

} // namespace

Result<> download(const QUrl& address, const QString& partial, qint64 mostBytes, const Job& job)
{
    QFile file(partial);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered))
        return failure("Could not save %1: %2", partial.toStdString(), file.errorString().toStdString());
    Transfer transfer(address, file, mostBytes);
    const Result<> result = transfer.run(job);
    return transfer.isRangeRefused && file.resize(0) ? Transfer(address, file, mostBytes).run(job) : result;
}

void discardDownload(const QString& partial)
{
    QFile::remove(partial);
    QFile::remove(noteOf(partial));
}

} // namespace uproar
