// Times an analyst's work in the window: bench_library PROJECT. Its last recording has a video. Prints JSON.

#include "tests/bench/playback.h"
#include "tests/ui/driver.h"
#include "ui/timeline/hover_preview.h"
#include "ui/timeline/timeline.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>

#include <iostream>

using namespace uproar;

namespace {

/// Notes the longest time for which one event has held the GUI thread, for each activity.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        if (!QThread::isMainThread() || activity.isEmpty())
            return QApplication::notify(receiver, event);
        QElapsedTimer timer;
        timer.start();
        const bool isHandled = QApplication::notify(receiver, event);
        blocks[activity] = std::max(blocks[activity].toDouble(), static_cast<double>(timer.nsecsElapsed()) / 1e6);
        return isHandled;
    }

    QString activity;
    QJsonObject blocks;
};

} // namespace

int main(int argc, char** argv)
{
    TimedApplication application(argc, argv);
    const Scratch scratch;
    isolateUser(scratch);
    std::optional<Driver> app;
    std::map<QString, Curve> times;
    const auto measure
        = [&](const QString& name, const std::function<void()>& action, const std::function<bool()>& isDone = {}) {
              application.activity = name;
              times[name].push_back(static_cast<float>(millisecondsFor([&] {
                  action();
                  while (isDone && !isDone())
                      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
              })));
          };
    const auto rest = [](std::chrono::milliseconds time) {
        runEventsUntil([due = QDeadlineTimer(time)] { return due.hasExpired(); });
    };
    const auto key = [&](Qt::Key which, Qt::KeyboardModifiers modifiers = {}) {
        return [&app, which, modifiers] { QTest::keyClick(app->window.windowHandle(), which, modifiers); };
    };

    app.emplace(std::vector<std::string>());
    Session& session = app->session();
    const Desk& desk = app->window.desk();
    measure(
        u"library"_s, [&] { app->window.opener().open({QString::fromUtf8(argv[1])}); },
        [&] { return desk.library.entryOf(session.recordings().front().id).isPrepared; });
    const auto isOpen
        = [&] { return !session.loading().isRunning() && !app->player().isBusy() && session.analysis()->isComplete; };
    for (std::size_t step = 1; step <= 20; ++step) {
        measure(
            u"open"_s,
            [&] { session.openRecording(session.recordings().at(((step * session.recordings().size()) - 1) / 20).id); },
            isOpen);
        rest(100ms);
    }
    const HoverPreview& preview = app->part<HoverPreview>();
    measure(u"storyboard"_s, [] {}, [&] { return preview.isSettled(); });

    key(Qt::Key_F, Qt::ControlModifier)();
    auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    for (const QString& term :
         {u"哈"_s, u"然然"_s, u"可爱"_s, u"e"_s, u"LUL"_s, u"nowhere to be found"_s, u"gg|好|pog"_s}) {
        measure(u"search"_s, [&] { field->setText(term); }, [&] { return !desk.search.isRunning(); });
        key(Qt::Key_Return, Qt::ControlModifier)(); // the timeline gets all the lanes that it can have
        rest(100ms);
    }

    auto& timeline = app->part<Timeline>();
    for (int step = 0; step < 200; ++step) {
        measure(u"paint"_s, [&] {
            timeline.zoom(step % 20 < 10 ? 1.5 : 1 / 1.5, session.recording().duration() / 2);
            timeline.repaint();
        });
    }
    for (int step = 0; step < 200; ++step) {
        const QPoint point(timeline.pointInLane(0, session.recording().video.end * ((step * 77) % 200 + 1) / 202).x(),
                           80);
        measure(u"hover"_s, [&] { QTest::mouseMove(app->window.windowHandle(), timeline.mapTo(&app->window, point)); });
        if (preview.picture().isNull())
            qFatal("The preview has no picture");
        if (step % 10 == 0)
            measure(u"exact_frame"_s, [] {}, [&] { return preview.isSettled(); });
    }
    measure(u"slider"_s, key(Qt::Key_BracketRight));
    key(Qt::Key_Down)();
    for (int step = 0; step < 15; ++step) {
        measure(u"verdict"_s, key(Qt::Key_Y), [&] { return !app->player().isBusy(); });
        rest(300ms);
    }
    measure(u"export"_s, key(Qt::Key_E));
    measure(
        u"export"_s, [] { QTest::keyClick(&Driver::dialog(), Qt::Key_Return); },
        [&] { return app->notices().contains(u"written"); });
    application.activity.clear();

    QJsonObject figures{{u"blocks"_s, application.blocks}};
    for (const auto& [name, curve] : times)
        figures[name] = QJsonObject{{u"median"_s, quantile(curve, 0.5)}, {u"worst"_s, quantile(curve, 1)}};
    std::cout << QJsonDocument(figures).toJson().constData();
}
