#include "live/watch.h"
#include "app/commands.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <csignal>
#include <future>
#include <iostream>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

/// Prints one stream's news. Scores and alerts go to standard output, and how it stands to standard error.
class Printer {
public:
    Printer(bool json, std::mutex& console)
        : m_json(json)
        , m_console(console)
    {
    }

    void operator()(const LiveNews& news)
    {
        const std::scoped_lock lock(m_console);
        printState(news);
        const Analysis& analysis = news.analysis;
        for (std::size_t index = 0; index < analysis.reIA.size() && m_json; ++index)
            print(news,
                  {{u"time"_s, news.firstSecond + static_cast<int>(index)},
                   {u"re_ia"_s, jsonOf(analysis.reIA[index])},
                   {u"re_i"_s, jsonOf(analysis.reI[index])},
                   {u"re_a"_s, jsonOf(analysis.reA[index])},
                   {u"threshold"_s, jsonOf(analysis.threshold)}});
        for (Moment moment : std::span(analysis.moments).subspan(news.oldMoments)) {
            moment.span.end
                -= std::max(moment.eruption.end - moment.raised, {}); // as it was then, however late it is told
            QJsonObject alert = jsonOf(moment);
            alert[u"raised"] = toSeconds(moment.raised);
            if (m_json)
                print(news, {{u"moment"_s, alert}});
            else
                std::cout << printable(news.recording.name + ": " + lineOf(moment)) << '\n';
        }
        std::cout.flush();
        std::ranges::for_each(analysis.warnings, warn);
    }

private:
    static void print(const LiveNews& news, QJsonObject line)
    {
        line[u"recording"] = text(news.recording.name);
        std::cout << compact(QJsonDocument(line)).constData() << '\n';
    }

    void printState(const LiveNews& news)
    {
        const Recording& recording = news.recording;
        const auto say
            = [&](const Message& state) { std::cerr << printable(recording.name + ": " + state.shown()) << '\n'; };
        if (std::exchange(m_recording, recording.id) != recording.id)
            say(message(recording.chat.exists() ? "recording to %1" : "recording to %1, without chat",
                        (recording.video.exists() ? recording.video : recording.chat).path));
        if (!recording.isLive()) {
            say(message("ended at %1. Moments: %2. Gaps: %3", clockText(recording.duration()),
                        news.analysis.moments.size(), recording.gaps().size()));
            return;
        }
        if (std::exchange(m_trouble, news.trouble) != news.trouble)
            say(news.trouble ? message("%1. Trying again", *news.trouble) : message("back again"));
        const bool isBehind = news.behind > 0s;
        const auto now = std::chrono::steady_clock::now();
        if (std::exchange(m_isBehind, isBehind) != isBehind || (isBehind && now > m_saidBehind + 30s)) {
            say(isBehind ? message("the scores are %1 behind, and are catching up from the recording",
                                   clockText(news.behind))
                         : message("caught up"));
            m_saidBehind = now;
        }
    }

    bool m_json;
    std::mutex& m_console;
    std::string m_recording;
    std::optional<Message> m_trouble;
    bool m_isBehind = false;
    std::chrono::steady_clock::time_point m_saidBehind;
};

Result<std::vector<LiveRequest>> requestsIn(const Arguments& arguments)
{
    const std::size_t count = arguments.paths.size();
    for (const auto* given : {&arguments.chats, &arguments.names}) {
        if (!given->empty() && given->size() != count)
            return failure("Give --chat and --name once for each of the %1 sources, in their order, or not at all",
                           count);
    }
    std::vector<LiveRequest> requests;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string chat
            = arguments.chats.empty() || arguments.chats[index] == "auto" ? "" : arguments.chats[index];
        requests.push_back({arguments.paths[index], chat, arguments.names.empty() ? "" : arguments.names[index],
                            arguments.answers, arguments.idleExit.transform(fromSeconds), !arguments.fixed});
        UPROAR_CHECK(checkRequest(requests.back()));
    }
    return requests;
}

} // namespace

Result<Report> runWatch(const Arguments& arguments, const Job& job)
{
    int count = 1;
    std::string name = "uproar";
    char* word = name.data();
    const QCoreApplication application(count, &word);
#ifdef Q_OS_UNIX
    std::signal(SIGPIPE, SIG_IGN); // a reader that goes away must not cut the recording off
#endif
    UPROAR_TRY(requests, requestsIn(arguments));

    std::mutex console;
    std::stop_source stop;
    std::atomic<bool> hasFailed = false;
    std::vector<std::future<void>> streams;
    streams.reserve(requests.size());
    for (const LiveRequest& request : requests) {
        streams.push_back(std::async(std::launch::async, [&] {
            const Result<> watched
                = watchLive(arguments.project, request, stop.get_token(), Printer(arguments.json, console));
            const std::scoped_lock lock(console);
            if (!watched && !watched.error().cancelled)
                hasFailed = fail(watched.error().message) != 0; // at once, as the others may go on for hours
        }));
    }
    for (const std::future<void>& stream : streams) {
        while (stream.wait_for(50ms) != std::future_status::ready) {

            if (const std::scoped_lock lock(console); job.isCancelled() || !std::cout)
                stop.request_stop();
        }
    }
    return Report{.isPrinted = true, .hasFailed = hasFailed};
}

} // namespace uproar
