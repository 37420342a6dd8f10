#include "app/console.h"
#include "base/pause.h"

#include <QJsonDocument>

#include <atomic>
#include <cmath>
#include <csignal>
#include <format>
#include <iostream>
#include <thread>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

std::atomic<bool> interrupted = false;

void onSignal(int number)
{
    interrupted = true;
    std::signal(number, SIG_DFL); // a second one ends the program at once
}

/// As a member that another will follow.
void print(const LongList& list)
{
    std::cout << '"' << list.key << "\":[";
    for (std::size_t index = 0; index < list.count; ++index)
        std::cout << (index > 0 ? "," : "") << compact(QJsonDocument(list.element(index))).constData();
    std::cout << "],";
}

} // namespace

std::string printable(std::string_view text)
{
    QString line = QString::fromUtf8(text);
    std::ranges::replace_if(line, [](QChar unit) { return unit.category() == QChar::Other_Control; }, u' ');
    return line.toStdString();
}

int fail(const Message& error)
{
    std::cerr << "uproar: " << printable(error.shown()) << '\n';
    return 1;
}

QJsonValue jsonOf(double value)
{
    return std::isnan(value) ? QJsonValue() : QJsonValue(std::round(value * 1e6) / 1e6);
}

QJsonObject jsonOf(const Recording& recording)
{
    const auto pathOf
        = [](const SourceFile& file) { return file.exists() ? QJsonValue(text(file.path)) : QJsonValue(); };
    QJsonArray parts;
    for (const FilePart& part : (recording.video.exists() ? recording.video : recording.chat).files())
        parts.append(QJsonObject{{u"file"_s, text(part.path)}, {u"start"_s, toSeconds(part.start)}});
    QJsonArray gaps;
    for (const TimeSpan gap : recording.gaps())
        gaps.append(QJsonObject{{u"start"_s, toSeconds(gap.begin)}, {u"end"_s, toSeconds(gap.end)}});
    return {{u"id"_s, text(recording.id)},
            {u"name"_s, text(recording.name)},
            {u"duration"_s, toSeconds(recording.duration())},
            {u"video"_s, pathOf(recording.video)},
            {u"chat"_s, pathOf(recording.chat)},
            {u"offset"_s, toSeconds(recording.sync.shift)},
            {u"parts"_s, parts},
            {u"gaps"_s, gaps}};
}

QJsonObject jsonOf(const Moment& moment)
{
    return {{u"start"_s, toSeconds(moment.span.begin)},
            {u"end"_s, toSeconds(moment.span.end)},
            {u"score"_s, jsonOf(moment.score)},
            {u"kind"_s, text(nameOf(moment.kind))},
            {u"reason"_s, text(listOf(moment.reason).text())},
            {u"comment"_s, text(moment.typicalComment)}};
}

std::string lineOf(const Moment& moment)
{
    return std::format("{:>8} - {:<8} {:5.1f}  {:<8}  {}{}", clockText(moment.span.begin), clockText(moment.span.end),
                       moment.score, message(nameOf(moment.kind)).shown(), listOf(moment.reason).shown(),
                       moment.typicalComment.empty() ? "" : ": " + excerpt(moment.typicalComment));
}

std::string getCandidatesHeading()
{
    return message("Weak candidates: the strongest stretches that are not significant, and may be chance").shown();
}

QByteArray compact(const QJsonDocument& document)
{
    return document.toJson(QJsonDocument::Compact);
}

void warn(const Message& warning)
{
    std::cerr << "uproar: " << printable(message("warning: %1", warning).shown()) << '\n';
}

QJsonObject jsonOf(const Changes& changes)
{
    return {{u"added"_s, changes.added}, {u"changed"_s, changes.changed}, {u"removed"_s, changes.removed}};
}

QString colourText(std::uint32_t colour)
{
    return u"#%1"_s.arg(colour, 6, 16, u'0');
}

int runOnConsole(const std::function<Result<Report>(const Job&)>& command, bool json)
{
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
#ifdef Q_OS_UNIX
    if (std::signal(SIGHUP, onSignal) == SIG_IGN) // as under nohup
        std::signal(SIGHUP, SIG_IGN);
#endif
    std::stop_source stop;
    const std::jthread watcher(
        [&stop](const std::stop_token& done) { // a signal handler may not request the stop itself
            while (!interrupted && !done.stop_requested())
                pause(50ms, done);
            if (interrupted)
                stop.request_stop();
        });
    auto due = std::chrono::steady_clock::now() + 2s;
    Result<Report> report = command({stop.get_token(), [&](const Progress& progress) {
                                         if (progress.stage.pattern.empty() || std::chrono::steady_clock::now() < due)
                                             return;
                                         due = std::chrono::steady_clock::now() + 2s;
                                         std::cerr << printable(progress.stage.shown()) << ": "
                                                   << static_cast<int>(100 * progress.fraction) << "%\n";
                                     }});
    if (!report)
        return fail(report.error().message) + (report.error().cancelled ? 129 : 0);

    QJsonArray warnings;
    for (const Message& warning : report->warnings) {
        warnings.append(text(warning.text()));
        warn(warning);
    }
    if (json && !report->isPrinted) {
        report->json[u"warnings"] = warnings;
        std::cout << '{';
        for (const LongList& list : report->longLists)
            print(list);
        std::cout << compact(QJsonDocument(report->json)).sliced(1).constData() << '\n';
    } else {
        for (const std::string& line : report->lines)
            std::cout << printable(line) << '\n';
    }
    int status = std::cout.flush() ? int{report->hasFailed} : fail(message("Could not write to standard output"));
    for (const Message& error : report->errors)
        status = fail(error);
    return status;
}

} // namespace uproar
