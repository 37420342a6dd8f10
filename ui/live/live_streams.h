#pragma once

#include "live/watch.h"

#include <QObject>
#include <QTimer>

#include <list>
#include <thread>

namespace uproar {

/// The streams that the window is recording, each on threads of its own. Destroying this ends their recordings cleanly.
class LiveStreams : public QObject {
    Q_OBJECT
public:
    struct Stream {
        std::string projectPath;
        std::string shownName;
        /// Its curves are whole, and its moments newest first. The recording has no id while it is first connecting.
        LiveNews news;
        bool isStopping = false;
    };

    LiveStreams();
    ~LiveStreams() override;

    void watch(const std::string& projectPath, LiveRequest request);
    /// An empty id stops those that are still connecting.
    void stop(const std::string& recording);

    /// Null unless it is being recorded here.
    [[nodiscard]] const Stream* find(const std::string& recording) const;
    [[nodiscard]] std::vector<const Stream*> all() const;

Q_SIGNALS:
    /// A few times a second for each stream. The last time, its recording is no longer live.
    void advanced(const LiveStreams::Stream& stream, bool hasNewScores);
    /// After the first of those. `before` is the stream's earlier recording, if it had one.
    void begun(const LiveStreams::Stream& stream, const std::string& before);
    void momentFound(const LiveStreams::Stream& stream, const Moment& moment);
    void problemFound(const Message& problem);
    /// The last signal for a recording that was kept, after its final moments and warnings.
    void ended(const LiveStreams::Stream& stream);
    void changed();

private:
    struct Worker {
        Stream stream;
        std::mutex mutex;
        std::vector<LiveNews> waiting; // one for each recording
        std::optional<Result<>> outcome;
        std::jthread thread;
    };

    void collect();
    void take(Stream& stream, LiveNews news);

    std::list<Worker> m_workers;
    QTimer m_pace;
};

} // namespace uproar
