// Times the window on a large project: bench_labels PROJECT ASSESSOR. Prints JSON.

#include "tests/bench/playback.h"
#include "tests/ui/driver.h"
#include "ui/agreement/agreement_page.h"
#include "ui/agreement/queue_panel.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>

using namespace uproar;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const Scratch scratch;
    isolateUser(scratch);
    QJsonObject figures;
    std::optional<Driver> app;
    figures[u"open"]
        = millisecondsFor([&] { app.emplace(std::vector<std::string>{argv[1]}, QString::fromUtf8(argv[2])); });
    app->waitForAnalysis();

    Curve edits;
    const auto timed = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        edits.push_back(
            static_cast<float>(millisecondsFor([&] { QTest::keyClick(app->window.windowHandle(), key, modifiers); })));
        QTest::qWait(30); // the timers run, and the first backup with them
    };
    for (int count = 0; count < 60; ++count) {
        app->press({Qt::Key_Right, Qt::Key_I, Qt::Key_Right});
        for (const Qt::Key key : {Qt::Key_O, Qt::Key_BraceRight, Qt::Key_Delete})
            timed(key);
        timed(Qt::Key_Z, Qt::ControlModifier);
    }
    figures[u"edit"] = quantile(edits, 0.5);
    figures[u"slow_edit"] = quantile(edits, 0.99);

    Q_EMIT app->part<TopBar>().assessorChosen(u"The lead"_s);
    QTest::qWait(1500); // or the last edit, noticed late, has it measured twice
    figures[u"agreement"] = millisecondsFor([&] {
        app->press(Qt::Key_3, Qt::ControlModifier);
        Driver::waitFor([&] { return app->part<AgreementPage>().report().has_value(); });
    });
    app->press(Qt::Key_J, Qt::ControlModifier);
    figures[u"queue"] = millisecondsFor([&] {
        app->answer(QMessageBox::AcceptRole);
        Driver::waitFor([&] { return !app->part<QueuePanel>().disagreements().empty(); });
    });
    app->waitForAnalysis();
    edits.clear();
    for (int count = 0; count < 20; ++count)
        timed(Qt::Key_Y);
    const std::vector<Disagreement>& queue = app->part<QueuePanel>().disagreements();
    if (std::ssize(queue) - openIn(queue) != std::ssize(edits))
        qFatal("The keys made no rulings");
    figures[u"ruling"] = quantile(edits, 0.5);
    figures[u"close"] = millisecondsFor([&] { app.reset(); });
    std::cout << QJsonDocument(figures).toJson().constData();
}
