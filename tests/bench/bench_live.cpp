// Watches live streams in the window, plays 30 s of one at its live edge, and then jumps about in it.
// Usage: bench_live FOLDER SOURCE CHAT [SOURCE CHAT]...

#include "tests/bench/playback.h"
#include "ui/shell/main_window.h"
#include "ui/shell/theme.h"

#include <QApplication>

#include <format>
#include <iostream>

using namespace uproar;
using namespace std::chrono_literals;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    QApplication::setOrganizationName(QStringLiteral("uproar-bench-live"));
    applyTheme();
    MainWindow window;
    auto* view = window.findChild<VideoView*>();
    view->setFixedSize(1280, 720);
    window.show();
    if (!window.session().openProject(arguments.at(0) + "/bench.uproar", Project::IfMissing::create))
        return 1;
    for (std::size_t index = 1; index + 1 < arguments.size(); index += 2) {
        if (!window.live().watch({arguments[index], arguments[index + 1]}))
            return 1;
    }

    Player& player = window.player();
    const auto hasCaughtUp = [](const LiveStreams::Stream* stream) {
        const LiveNews& news = stream->news;
        return news.analysis.reIA.size() > 10 && news.behind == 0s;
    };
    runEventsUntil([&] { return std::ranges::all_of(window.live().streams().all(), hasCaughtUp); });
    player.goLive();
    const TimeSpan measured{player.now() + 2s, player.now() + 32s};
    Playback playback(*view, measured);
    runEventsUntil([&] { return player.now() >= measured.end + 200ms; });
    const std::string played
        = std::format(R"("dropped_percent": {}, "longest_pause_ms": {}, "behind": {})", playback.droppedPercent(),
                      playback.longestPause(), toSeconds(player.duration() - player.now()));

    qint64 slowestJump = 0;
    for (const double share : {0.1, 0.9, 0.5, 0.99}) {
        QElapsedTimer clock;
        clock.start();
        player.seek(fromSeconds(share * toSeconds(player.duration())));
        runEventsUntil([&] { return !player.isBusy(); });
        slowestJump = std::max(slowestJump, clock.elapsed());
    }
    std::cout << std::format(R"({{{}, "slowest_jump_ms": {}}})", played, slowestJump) << '\n';
}
