#include "live/resolver.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

std::string headersIn(const QJsonObject& fields)
{
    static const QRegularExpression oneLine(uR"(\A[\w-]+: [ -~]*\z)"_s);
    static const QStringList ffmpegsOwn{u"accept-encoding"_s, u"connection"_s, u"host"_s};
    std::string headers;
    for (const QString& name : fields.keys()) {
        const QString line = name + u": "_s + fields[name].toString();
        if (line.contains(oneLine) && !ffmpegsOwn.contains(name.toLower()))
            headers += line.toStdString() + "\r\n";
    }
    return headers;
}

/// Both programs print one JSON object.
Result<Resolved> ask(const QString& program, const QStringList& arguments, const Address& page,
                     const std::stop_token& stop)
{
    constexpr qint64 longestAnswer = 32 << 20;
    const std::string name = program.section(u'/', -1).toStdString();
    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    for (const QDeadlineTimer deadline(45s); process.state() != QProcess::NotRunning && !process.waitForFinished(50);) {
        if (stop.stop_requested() || deadline.hasExpired() || process.bytesAvailable() > longestAnswer) {
            process.kill();
            process.waitForFinished();
            return failure("%1 did not find a stream on %2 in time", name, page.host());
        }
    }
    const QJsonDocument answer = QJsonDocument::fromJson(process.readAllStandardOutput());
    const QString found = answer[u"url"].toString();
    if (found.isEmpty()) {
        const QString complaint = answer[u"error"].toString(
            QString::fromUtf8(process.readAllStandardError()).trimmed().section(u'\n', -1).remove(u"ERROR: "_s));
        return failure("%1 found no stream on %2: %3", name, page.host(),
                       complaint.isEmpty() ? message("it names none")
                                           : toArgument(page.scrubbed(complaint.toStdString())));
    }
    const Result<Address> address = Address::parse(found.toStdString());
    if (!address || address->isSrt())
        return failure("The page on %1 leads to something that is not an HTTP or RTMP stream", page.host());
    return Resolved{*address, headersIn(answer[u"http_headers"].toObject(answer[u"headers"].toObject())),
                    answer[u"uploader"].toString(answer[u"metadata"][u"author"].toString()).toStdString()};
}

} // namespace

Result<Resolved> resolve(const Address& page, const std::stop_token& stop)
{
    const QString address = QString::fromStdString(page.secret());
    const std::array<std::pair<QString, QStringList>, 2> helpers{
        {{u"yt-dlp"_s,
          u"--dump-single-json --no-playlist --playlist-items 1 --no-warnings --format b[height<=?1080]/b --"_s.split(
              u' ')
              << address},
         {u"streamlink"_s, {u"--json"_s, u"--"_s, address, u"best"_s}}}};
    std::optional<Result<Resolved>> first;
    for (const auto& [name, arguments] : helpers) {
        const QString program = QStandardPaths::findExecutable(name);
        if (program.isEmpty() || stop.stop_requested())
            continue;
        Result<Resolved> found = ask(program, arguments, page, stop);
        if (found)
            return found;
        first = first.value_or(found);
    }
    return first.value_or(failure("If it is a channel's page, install yt-dlp or streamlink"));
}

} // namespace uproar
