#include "ui/live/live_streams.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// Makes `later` the news since the start of `earlier`.
void prepend(LiveNews& earlier, LiveNews& later)
{
    for (const auto curve : {&Analysis::reI, &Analysis::reA, &Analysis::reIA, &Analysis::score}) {
        (earlier.analysis.*curve).append_range(later.analysis.*curve);
        later.analysis.*curve = std::move(earlier.analysis.*curve);
    }
    later.analysis.warnings.insert_range(later.analysis.warnings.begin(), earlier.analysis.warnings);
    later.firstSecond = earlier.firstSecond;
    later.oldMoments = earlier.oldMoments;
}

} // namespace

LiveStreams::LiveStreams()
{
    m_pace.setInterval(200ms);
    connect(&m_pace, &QTimer::timeout, this, &LiveStreams::collect);
}

LiveStreams::~LiveStreams()
{
    for (Worker& worker : m_workers)
        worker.thread.request_stop(); // all of them, before waiting for the first
}

void LiveStreams::watch(const std::string& projectPath, LiveRequest request)
{
    Worker& worker = m_workers.emplace_back();
    worker.stream = {projectPath, shownNameOf(request.source)};
    request.givesWay = true;
    worker.thread = std::jthread([&worker, projectPath, request = std::move(request)](const std::stop_token& stop) {
        Result<> outcome = watchLive(projectPath, request, stop, [&](LiveNews news) {
            const std::scoped_lock lock(worker.mutex);
            if (!worker.waiting.empty() && worker.waiting.back().recording.id == news.recording.id) {
                prepend(worker.waiting.back(), news);
                worker.waiting.pop_back();
            }
            worker.waiting.push_back(std::move(news));
        });
        const std::scoped_lock lock(worker.mutex);
        worker.outcome = std::move(outcome);
    });
    m_pace.start();
    Q_EMIT changed();
}

void LiveStreams::stop(const std::string& recording)
{
    for (Worker& worker : m_workers) {
        if (worker.stream.news.recording.id == recording) {
            worker.stream.isStopping = true;
            worker.thread.request_stop();
        }
    }
    Q_EMIT changed();
}

const LiveStreams::Stream* LiveStreams::find(const std::string& recording) const
{
    const auto found = std::ranges::find_if(m_workers, [&](const Worker& worker) {
        return worker.stream.news.recording.id == recording && worker.stream.news.recording.isLive();
    });
    return found == m_workers.end() ? nullptr : &found->stream;
}

std::vector<const LiveStreams::Stream*> LiveStreams::all() const
{
    std::vector<const Stream*> streams;
    streams.reserve(m_workers.size());
    for (const Worker& worker : m_workers)
        streams.push_back(&worker.stream);
    return streams;
}

void LiveStreams::collect()
{
    for (auto worker = m_workers.begin(); worker != m_workers.end();) {
        std::unique_lock lock(worker->mutex);
        std::vector<LiveNews> waiting = std::exchange(worker->waiting, {});
        const std::optional<Result<>> outcome = worker->outcome;
        lock.unlock();
        for (LiveNews& news : waiting)
            take(worker->stream, std::move(news));
        if (outcome && worker->stream.news.recording.isLive()) { // it could not be finished, as on a full disk
            worker->stream.news.recording.video = worker->stream.news.recording.chat = {};
            Q_EMIT advanced(worker->stream, false);
        }
        worker = outcome ? m_workers.erase(worker) : std::next(worker);
        if (outcome && !*outcome && !outcome->error().cancelled)
            Q_EMIT problemFound(outcome->error().message);
    }
    if (m_workers.empty())
        m_pace.stop();
    Q_EMIT changed();
}

void LiveStreams::take(Stream& stream, LiveNews news)
{
    const std::vector<Moment> found(news.analysis.moments.begin() + static_cast<std::ptrdiff_t>(news.oldMoments),
                                    news.analysis.moments.end());
    const std::vector<Message> warnings = std::exchange(news.analysis.warnings, {});
    const std::string before = stream.news.recording.id;
    const bool hasNewScores = !news.analysis.reIA.empty() || !found.empty();
    if (before == news.recording.id)
        prepend(stream.news, news);
    std::ranges::reverse(news.analysis.moments);
    stream.news = std::move(news);

    Q_EMIT advanced(stream, hasNewScores);
    if (before != stream.news.recording.id)
        Q_EMIT begun(stream, before);
    for (const Moment& moment : found)
        Q_EMIT momentFound(stream, moment);
    for (const Message& warning : warnings)
        Q_EMIT problemFound(warning);
    if (!stream.news.recording.isLive() && stream.news.recording.duration() > 0s)
        Q_EMIT ended(stream);
}

} // namespace uproar
