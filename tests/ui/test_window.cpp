#include "table/byte_file.h"
#include "tests/ui/driver.h"
#include "ui/shell/window_language.h"
#include "ui/timeline/timeline.h"
#include "workflow/demo_scene.h"
#include "workflow/language.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QFileSystemModel>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>
#include <QSignalSpy>
#include <QTimer>

#include <filesystem>

#include <fcntl.h>

using namespace uproar;

class TestWindow : public QObject {
    Q_OBJECT

    /// Through a connection of its own, so only what has been committed.
    static std::vector<Mark> stored(MarkKind kind)
    {
        std::vector<Mark> marks = must(must(Project::open(defaultProjectPath())).marks());
        std::erase_if(marks, [kind](const Mark& mark) { return mark.kind != kind; });
        return marks;
    }

    Scratch m_scratch;
    std::string m_video;
    std::string m_chat;

private Q_SLOTS:
    void initTestCase()
    {
        isolateUser(m_scratch);
        m_video = m_scratch.numberedClip("show.mp4", 40);
        m_chat = m_scratch.path("talk.xml");
        must(
            writeBilibiliXml(m_chat, syntheticChat({900s, 2, {{200s, Mood::laughter, 4}, {600s, Mood::cheering, 8}}})));
    }

    void init()
    {
        QDir(QString::fromStdString(dataFolder())).removeRecursively();
        QSettings().clear();
    }

    void upAndDownJumpBetweenMomentsAndTheTimelineZooms()
    {
        Driver app({m_chat});
        app.waitForAnalysis();
        app.press(Qt::Key_K);
        app.labelAssisted();
        const std::vector<Moment> moments = app.session().analysis()->moments;
        QCOMPARE(moments.size(), 2U);
        app.press(Qt::Key_Down, {}, 3);
        QCOMPARE(app.player().now(), moments[0].span.begin);
        app.press(Qt::Key_Plus, {}, 12);
        QCOMPARE(app.part<Timeline>().visibleSpan().length(), 5s);
        app.press(Qt::Key_Up);
        QCOMPARE(app.player().now(), moments[1].span.begin);
        QVERIFY(app.part<Timeline>().visibleSpan().contains(app.player().now()));
        app.press(Qt::Key_0);
        QCOMPARE(app.part<Timeline>().visibleSpan().length(), app.player().duration());
    }

    void theWindowReopensInChineseWhereItWas()
    {
        const auto restore = qScopeGuard([] { speak(Language::english); });
        {
            Driver app({m_video, m_chat});
            app.waitForAnalysis();
            app.press(Qt::Key_K);
            app.seek(20s);
            app.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
            QVERIFY(app.window.wantsReopening() && !app.window.isVisible());
        }
        speak(preferredLanguage());
        const WindowLanguage language;
        Driver app({});
        QCOMPARE(app.player().now(), 20s);
        QStringList texts;
        for (const QAction* action : app.window.findChildren<QAction*>())
            texts << action->text();
        for (const QWidget* widget : app.window.findChildren<QWidget*>())
            texts << widget->accessibleName() << widget->property("placeholderText").toString();
        for (const QAbstractButton* button : app.window.findChildren<QAbstractButton*>())
            texts << button->text();
        QVERIFY(texts.contains(u"重新训练"));
        QCOMPARE(texts.filter(QRegularExpression(u"^[ -~]*[a-z]{3}[ -~…]*$"_s)), QStringList());
    }

    void aLabelIsStoredBeforeItIsShownAndCanBeUndone()
    {
        Driver app({m_video}, u"Ann"_s);
        QVERIFY(!app.player().isPlaying());
        app.press(Qt::Key_Right);
        app.press(Qt::Key_Period);
        app.press(Qt::Key_I);
        app.press(Qt::Key_Right);
        app.press(Qt::Key_O);
        const std::vector<Mark> labels = stored(MarkKind::anomaly);
        QCOMPARE(labels.at(0).span, TimeSpan(5040ms, 10040ms));
        QVERIFY(labels[0].assessor == "Ann" && labels[0].blind);
        QCOMPARE(app.part<Timeline>().content().marks, labels);

        app.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(stored(MarkKind::anomaly).empty() && app.part<Timeline>().content().marks.empty());
        app.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(stored(MarkKind::anomaly), labels);
        app.press(Qt::Key_Delete);
        QVERIFY(stored(MarkKind::anomaly).empty());
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(stored(MarkKind::anomaly), labels);
    }

    void onlyPlaybackInLabelModeIsWatched()
    {
        Driver app({m_video}, u"Ann"_s);
        app.press(Qt::Key_Space);
        Driver::waitFor([] { return !stored(MarkKind::watched).empty(); }); // while it is still playing
        app.player().seek(20s);
        Driver::waitFor([&] { return app.player().now() > 21s; });
        app.press(Qt::Key_Space);
        const MediaTime paused = app.player().now();
        app.press(Qt::Key_1, Qt::ControlModifier);
        QCOMPARE(app.window.mode(), Mode::label); // until they agree to lose their blindness
        app.answer(QMessageBox::AcceptRole);
        app.press(Qt::Key_Space);
        Driver::waitFor([&] { return app.player().now() > paused + 1500ms; });

        const std::vector<Mark> watched = stored(MarkKind::watched);
        QCOMPARE(watched.size(), 2U);
        QVERIFY(watched[0].span.begin < 100ms && watched[0].span.end < 15s);
        QCOMPARE_LT(std::chrono::abs(watched[1].span.begin - 20s), 100ms);
        QCOMPARE_LT(std::chrono::abs(watched[1].span.end - paused), 200ms);
    }

    void labelsMadeInSightOfTheDetectorAreAssisted()
    {
        {
            Driver app({m_chat});
            app.labelAssisted();
            app.press(Qt::Key_I);
            app.press(Qt::Key_Right);
            app.press(Qt::Key_O);
            QVERIFY(app.window.mode() == Mode::label && !stored(MarkKind::anomaly).at(0).blind);
        }
        Driver app({defaultProjectPath()}, u"Bo"_s);
        app.waitForAnalysis();
        QVERIFY(app.part<Timeline>().content().isBlind && app.part<Timeline>().content().marks.empty());
        app.press(Qt::Key_Down);
        QCOMPARE(app.player().now(), 0s); // no jump gives a moment away
    }

    void blindnessDoesNotComeBack()
    {
        QSettings().setValue("assessor", u"Ann"_s);
        Driver({m_chat}).waitForAnalysis();
        Driver app({defaultProjectPath()}, u"ANN"_s);
        for (const Qt::Key key : {Qt::Key_I, Qt::Key_Right, Qt::Key_O})
            app.press(key);
        QVERIFY(app.part<Timeline>().content().isBlind && !stored(MarkKind::anomaly).at(0).blind);

        app.press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(!app.part<Timeline>().content().isBlind);
        Q_EMIT app.part<TopBar>().assessorChosen(u"Bo"_s);
        for (const Qt::Key key : {Qt::Key_I, Qt::Key_Right, Qt::Key_O})
            app.press(key);
        QVERIFY(app.part<Timeline>().content().isBlind && stored(MarkKind::anomaly).at(1).blind);
    }

    void aLabelThatIsNeverEndedDoesNotBecomeNormal()
    {
        MediaTime begun{};
        {
            Driver app({m_video}, u"Ann"_s);
            app.press(Qt::Key_Space);
            Driver::waitFor([&] { return app.player().now() > 500ms; });
            app.press(Qt::Key_I);
            begun = app.player().now();
            Driver::waitFor([&] { return app.player().now() > begun + 1500ms; });
            app.press(Qt::Key_Q, Qt::ControlModifier);
        }
        QCOMPARE_LE(stored(MarkKind::watched).at(0).span.end, begun + 50ms);
    }

    void deleteTakesTheLabelUnderThePlayhead()
    {
        Driver app({m_chat}, u"Ann"_s);
        for (const Qt::Key key : {Qt::Key_I, Qt::Key_Right, Qt::Key_O, Qt::Key_Right, Qt::Key_I, Qt::Key_Right,
                                  Qt::Key_O, Qt::Key_Right, Qt::Key_Delete, Qt::Key_Home, Qt::Key_Delete})
            app.press(key);
        QCOMPARE(stored(MarkKind::anomaly).size(), 1U);
        QCOMPARE(stored(MarkKind::anomaly)[0].span, TimeSpan(10s, 15s));
    }

    void reopeningRestoresEverythingWithoutRecomputing()
    {
        Curve score;
        {
            Driver app({m_video, m_chat});
            app.waitForAnalysis();
            score = app.session().analysis()->score;
            app.labelAssisted();
            for (const Qt::Key key : {Qt::Key_K, Qt::Key_Home, Qt::Key_I, Qt::Key_Right, Qt::Key_O, Qt::Key_Right})
                app.press(key);
            app.press(Qt::Key_B); // bullets would cover the frame number
            app.press(Qt::Key_Q, Qt::ControlModifier);
        }
        const QDir cache(QString::fromStdString(defaultProjectPath() + "-cache"));
        std::map<QString, QDateTime> born; // an entry that is written again is a new file
        for (const QFileInfo& entry : cache.entryInfoList(QDir::Files))
            born[entry.filePath()] = entry.birthTime();
        Driver app({});
        app.waitForAnalysis();
        QVERIFY(app.session().analysis()->score == score);
        for (const auto& [path, time] : born)
            QCOMPARE(QFileInfo(path).birthTime(), time);
        QCOMPARE(app.frameOnScreen(), 250);
        QCOMPARE(app.part<Timeline>().content().marks.at(0).span, TimeSpan(0s, 5s));
        QCOMPARE(app.window.mode(), Mode::label);
    }

    void closingInTheMiddleOfJobsLeavesAWorkingProject()
    {
        {
            Driver app({m_video, m_chat});
            app.press(Qt::Key_R, Qt::ControlModifier);
        }
        Driver app({defaultProjectPath()});
        app.waitForAnalysis();
        QVERIFY(app.session().analysis()->isComplete && app.notices().isEmpty());
    }

#ifdef Q_OS_LINUX
    void lookingAtItsFileLeavesTheProjectLocked()
    {
        const std::string path = m_scratch.path("locked.uproar");
        Driver app({});
        QVERIFY(app.session().openProject(path, Project::IfMissing::create));
        QFile probe(QString::fromStdString(path));
        QVERIFY(probe.open(QIODevice::ReadOnly));
        app.press(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        auto& dialog = dynamic_cast<QFileDialog&>(Driver::dialog());
        QSignalSpy listed(dialog.findChild<QFileSystemModel*>(), &QFileSystemModel::directoryLoaded);
        dialog.setDirectory(QFileInfo(probe).path());
        Driver::waitFor([&] { return listed.contains(QVariantList{QFileInfo(probe).path()}); });
        dialog.reject();
        QVERIFY(!openForReading(path));
        flock lock{.l_type = F_WRLCK};
        QVERIFY(fcntl(probe.handle(), F_OFD_GETLK, &lock) == 0 && lock.l_type == F_RDLCK);
    }

    void droppingAProjectOfAnyNameLeavesItLocked()
    {
        const std::string path = m_scratch.path("study.db");
        Driver app({});
        QVERIFY(app.session().openProject(path, Project::IfMissing::create));
        QFile probe(QString::fromStdString(path));
        QVERIFY(probe.open(QIODevice::ReadOnly));
        app.drop(path);
        Driver::dialog().reject();
        app.drop(m_chat, path);
        flock lock{.l_type = F_WRLCK};
        QCOMPARE(fcntl(probe.handle(), F_OFD_GETLK, &lock), 0);
        QCOMPARE(lock.l_type, F_RDLCK);
    }
#endif

    void everyCommandSurvivesAProjectThatWasMoved_data()
    {
        QTest::addColumn<Qt::Key>("modeKey");
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4})
            QTest::addRow("Ctrl+%c", key) << key;
    }

    void everyCommandSurvivesAProjectThatWasMoved()
    {
        QFETCH(Qt::Key, modeKey);
        Driver app({m_chat});
        app.press(modeKey, Qt::ControlModifier);
        app.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        const QPointer<QDialog> snapshotDialog = &Driver::dialog();
        std::filesystem::rename(defaultProjectPath(), dataFolder() + "/moved.uproar");
        Driver::waitFor([&] { return app.session().project() == nullptr; });
        QVERIFY(snapshotDialog == nullptr || !snapshotDialog->isVisible());
        QVERIFY(app.session().recordings().empty());

        QTimer menuCloser; // a menu blocks in its own event loop
        menuCloser.callOnTimeout(&app.window, [] {
            if (QWidget* menu = QApplication::activePopupWidget())
                menu->close();
        });
        menuCloser.start(10ms);
        const QRegularExpression leavesWindow(u"Quit|demo|中文|[Ll]anguage"_s);
        const auto actions = app.window.findChildren<QAction*>() | std::ranges::to<QList<QPointer<QAction>>>();
        for (const QPointer<QAction>& action : actions) {
            if (action == nullptr || action->text().contains(leavesWindow))
                continue;
            app.returnToWindow();
            app.press(modeKey, Qt::ControlModifier);
            if (action != nullptr && action->isEnabled())
                action->trigger();
            while (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
                dialog->reject();
        }
        QVERIFY(app.session().openProject(dataFolder() + "/moved.uproar"));
        QCOMPARE(app.session().recordings().size(), 1U);
    }

    void closingReportsAFailedBackup()
    {
        Driver app({m_chat}, u"Ann"_s);
        QFile obstacle(QString::fromStdString(defaultProjectPath() + "-backups"));
        QVERIFY(obstacle.open(QIODevice::WriteOnly));
        app.press({Qt::Key_I, Qt::Key_Right, Qt::Key_O});
        QVERIFY(!app.window.close());
        auto& question = dynamic_cast<QMessageBox&>(Driver::dialog());
        QVERIFY(question.text().contains(u"no backup was made"));
        question.defaultButton()->click();
        Driver::waitFor([&] { return !app.window.isVisible(); });
    }

    void droppedFilesPlayOrSayWhatIsWrong()
    {
        Driver app({});
        app.drop(m_scratch.write("<b>empty.mp4", ""));
        QVERIFY(app.notices().contains(u"<b>empty.mp4 is empty"));
        app.drop(m_video);
        QVERIFY(app.player().isPlaying() && app.notices().isEmpty());

        app.drop(m_scratch.write("cut.xml", contentsOf(m_chat).first(2000)));
        app.answer(QMessageBox::YesRole);
        QCOMPARE(app.session().recordings().size(), 1U);
        QVERIFY(app.notices().contains(u"cut short") && app.session().chat()->comments.size() > 10);
    }

    void everyControlHasAnAccessibleName()
    {
        Driver app({m_chat});
        for (const QWidget* widget : app.window.findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            if (widget->focusPolicy() != Qt::NoFocus && widget->isVisible())
                QVERIFY2(!widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()),
                         widget->metaObject()->className());
        }
    }

    void theDemoFindsItsFiveCuesAndLearnsFromTheirLabels()
    {
        Driver app({});
        app.window.opener().openDemo();
        app.settle();
        QVERIFY(app.window.windowTitle().contains(u"Synthetic") && app.player().isPlaying());
        app.press(Qt::Key_K);
        app.waitForAnalysis();
        const Analysis& analysis = *app.session().analysis();
        QCOMPARE(analysis.moments.size(), DemoScene::cues().size());
        for (const Cue& cue : DemoScene::cues()) {
            QVERIFY(std::ranges::any_of(analysis.moments, [&](const Moment& moment) {
                return std::chrono::abs(moment.span.begin - cue.time) <= 2s;
            }));
            QCOMPARE_GT(analysis.reIA[secondOf(cue.time) + 3], analysis.threshold);
        }

        app.press({Qt::Key_Home, Qt::Key_Down});
        app.press(Qt::Key_Y, {}, 5);
        app.press(Qt::Key_R, Qt::ControlModifier);
        app.waitForAnalysis();
        QCOMPARE(app.session().models().at(0).labels, 5);
        QVERIFY(app.notices().contains(u"no blind labels")); // they were made with the scores in view
        app.window.modelCommands().use(1);
        app.waitForAnalysis();
        QCOMPARE(app.session().analysis()->moments.size(), 5U);
    }
};

QTEST_MAIN(TestWindow)
#include "test_window.moc"
