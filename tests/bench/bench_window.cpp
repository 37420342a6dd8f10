// Plays 30 s of a 30 fps video, 1920 x 1080 on screen, under a flood of synthetic comments while it is being analysed.
// With TRAIN, models are retrained meanwhile too, one after another.
// Usage: bench_window VIDEO FOLDER [TRAIN]

#include "tests/bench/playback.h"
#include "ui/player/video_view.h"
#include "ui/shell/main_window.h"
#include "ui/shell/theme.h"
#include "workflow/synthetic_chat.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>

#include <format>
#include <iostream>

using namespace uproar;
using namespace std::chrono_literals;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const std::string chat = arguments.at(2).toStdString() + "/flood.xml";
    std::vector<Comment> comments = syntheticChat({20min, 60});
    for (std::size_t index = 0; index < comments.size(); ++index) // so that no two can share a sprite
        comments[index].text += std::to_string(index % 997);
    if (!writeBilibiliXml(chat, comments))
        return 1;
    QApplication::setOrganizationName(QStringLiteral("uproar-bench"));
    QSettings().setValue("bullets/area", 100);
    QSettings().setValue("bullets/size", 45);

    applyTheme();
    MainWindow window;
    auto* view = window.findChild<VideoView*>();
    view->setFixedSize(1920, 1080);
    window.show();
    Session& session = window.session();
    if (!session.openProject(arguments.at(2).toStdString() + "/bench.uproar", Project::IfMissing::create))
        return 1;

    QElapsedTimer clock;
    clock.start();
    std::optional<qint64> firstFrame;
    std::optional<qint64> firstTimeline;
    window.opener().open({arguments.at(1), QString::fromStdString(chat)});
    constexpr TimeSpan measured{10s, 40s}; // the screen has filled with comments by then
    Playback playback(*view, measured);
    const auto analysedSeconds = [&] {
        return std::ranges::count_if(session.analysis()->reI, [](float value) { return !std::isnan(value); });
    };
    runEventsUntil([&] {
        if (!firstFrame && !window.player().picture().isNull())
            firstFrame = clock.elapsed();
        if (!firstTimeline && !session.analysis()->reIA.empty())
            firstTimeline = clock.elapsed();
        return window.player().now() >= measured.begin;
    });
    const auto before = analysedSeconds();
    QTimer retraining;
    QObject::connect(&retraining, &QTimer::timeout, window.modelCommands().retrain, &QAction::trigger);
    if (arguments.size() > 3)
        retraining.start(100ms);
    runEventsUntil([&] { return window.player().now() >= measured.end + 200ms; });
    if (!session.analysing().isRunning())
        return 1; // the video was too short to keep the analysis busy

    std::cout << std::format(
        R"({{"first_frame": {}, "first_timeline": {}, "bullets": {}, "analysed": {}, "dropped_percent": {}, "longest_pause_ms": {}}})",
        static_cast<double>(firstFrame.value_or(-1000)) / 1000,
        static_cast<double>(firstTimeline.value_or(-1000)) / 1000, playback.bullets(), analysedSeconds() - before,
        playback.droppedPercent(), playback.longestPause())
              << '\n';
}
