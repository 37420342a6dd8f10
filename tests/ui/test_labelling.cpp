#include "base/span_set.h"
#include "store/backups.h"
#include "tests/support/studies.h"
#include "tests/ui/driver.h"
#include "ui/timeline/timeline.h"
#include "workflow/assignments.h"
#include "workflow/codebook.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSignalSpy>

using namespace uproar;
using enum Qt::Key;

class TestLabelling : public QObject {
    Q_OBJECT

    std::string path() const { return m_scratch.path(QTest::currentTestFunction() + std::string(".uproar")); }
    std::vector<TimeSpan> spans(MarkKind kind = MarkKind::anomaly) const
    {
        std::vector<TimeSpan> all;
        for (const Mark& mark : storedIn(path(), kind))
            all.push_back(mark.span);
        return all;
    }

    Scratch m_scratch;
    std::string m_video;

private Q_SLOTS:
    void initTestCase()
    {
        isolateUser(m_scratch);
        m_video = m_scratch.numberedClip("show.mp4", 40);
    }

    void init()
    {
        QSettings().clear();
        Project project = projectWith(path(), {m_video});
        must(saveStudy(project, {.categories = {{{}, "joke", "1"}, {{}, "<b>deal", "D"}}}, {}));
    }

    void everyEditHasAKeyAndCanBeUndone()
    {
        Driver app({path()}, u"Ann"_s);
        app.press({Key_Right, Key_I, Key_D, Key_Right, Key_O});
        QCOMPARE(storedIn(path()).at(0).category, "<b>deal");
        app.press({Key_1, Key_N});
        QTest::keyClicks(Driver::fields<QLineEdit>(u"Note"_s).at(0), u"so 1 is text"_s);
        app.confirm();
        app.press({Key_BracketLeft, Key_BracketLeft, Key_BracketRight});
        QCOMPARE(app.frameOnScreen(), 124);
        app.press({Key_BraceRight, Key_BraceRight, Key_BraceLeft});
        QCOMPARE(spans(), (std::vector<TimeSpan>{{4960ms, 10040ms}}));
        app.seek(7010ms);
        app.press(Key_S);
        const std::vector<Mark> halves = storedIn(path());
        QCOMPARE(spans(), (std::vector<TimeSpan>{{4960ms, 7s}, {7s, 10040ms}}));
        QCOMPARE(halves[1].category + ' ' + halves[1].note, "joke so 1 is text");

        app.press(Key_Z, Qt::ControlModifier, 10);
        QVERIFY(spans().empty());
        app.press(Key_Y, Qt::ControlModifier, 10);
        QCOMPARE(storedIn(path()), halves);
    }

    void aLoopRepeatsUntilTheUserLeavesIt()
    {
        Driver app({path()}, u"Ann"_s);
        app.press({Key_Right, Key_I});
        app.seek(5600ms);
        app.press({Key_O, Key_R});
        int passes = 0;
        connect(&app.player(), &Player::sought, this, [&] { ++passes; });
        Driver::waitFor([&] { return passes == 3; });
        QVERIFY(TimeSpan(5s, 5700ms).contains(app.player().now()));
        app.press(Key_Right);
        QVERIFY(!app.player().loop());
    }

    void anEdgeIsDraggedToAFrame()
    {
        Driver app({path()}, u"Ann"_s);
        app.press({Key_Right, Key_I, Key_Right, Key_O});
        auto& timeline = app.part<Timeline>();
        QTest::mousePress(&timeline, Qt::LeftButton, {}, timeline.pointInLane(0, 10s));
        QTest::mouseMove(&timeline, timeline.pointInLane(0, 14500ms));
        QCOMPARE(spans().at(0).end, 10s);
        QTest::mouseRelease(&timeline, Qt::LeftButton, {}, timeline.pointInLane(0, 14500ms));
        const TimeSpan span = spans().at(0);
        QVERIFY(span.begin == 5s && std::chrono::abs(span.end - 14500ms) < 80ms && span.end % 40ms == 0s);
    }

    void theReactionDelayAppliesOnlyDuringPlayback()
    {
        LabelCommands::setReactionDelay(1s);
        Driver app({path()}, u"Ann"_s);
        app.press({Key_Right, Key_Space});
        app.player().setSpeed(2);
        Driver::waitFor([&] { return app.player().now() > 6s; });
        const MediaTime shown = app.player().shown().begin;
        app.press({Key_I, Key_K});
        const MediaTime paused = app.player().shown().begin;
        app.press(Key_O);
        QCOMPARE_LE(std::chrono::abs(spans().at(0).begin - (shown - 2s)), 120ms);
        QCOMPARE(spans()[0].begin % 40ms, 0s);
        QCOMPARE(spans()[0].end, paused);
    }

    void watchedTimeIsTakenBackAndFoundAgain()
    {
        {
            Project project = must(Project::open(path()));
            addMark(project, "Ann", {0s, 30s}, MarkKind::watched);
        }
        Driver app({path()}, u"Ann"_s);
        QCOMPARE(app.player().now(), 30s);
        app.press({Key_Home, Key_Right, Key_I, Key_Right, Key_W});
        QCOMPARE(spans(MarkKind::watched), (std::vector<TimeSpan>{{0s, 5s}, {10s, 30s}}));
        app.press({Key_Home, Key_U});
        QCOMPARE(app.player().now(), 5s);
        app.press({Key_U, Key_Space});
        Driver::waitFor([&] { return app.player().now() > 31500ms; });
        app.press(Key_W);
        QCOMPARE(spans(MarkKind::watched).back().end, 30s);
        app.press(Key_Z, Qt::ControlModifier, 2);
        QCOMPARE_GT(coveredTime(spans(MarkKind::watched)), 31s);
    }

    void aHiddenWindowWatchesNothing()
    {
        {
            Driver app({path()}, u"Ann"_s);
            app.window.hide();
            app.player().setPlaying(true);
            Driver::waitFor([&] { return app.player().now() > 1500ms; });
        }
        QVERIFY(spans(MarkKind::watched).empty());
    }

    void aBlindLabelStaysOnceItsAuthorHasSeenMore()
    {
        Driver app({path()}, u"Ann"_s);
        app.waitForAnalysis();
        app.press({Key_I, Key_Right, Key_O});
        app.press(Key_D, Qt::ControlModifier);
        app.answer(QMessageBox::AcceptRole);
        app.press({Key_BraceRight, Key_Delete});
        app.press(Key_Z, Qt::ControlModifier);
        QCOMPARE(spans(), (std::vector<TimeSpan>{{0s, 5s}}));
        QVERIFY(app.notices().contains(u"marked blind"));
    }

    void reviewAsksBeforeItEndsBlindWork()
    {
        {
            Project project = must(Project::open(path()));
            addMark(project, "Bo", {1s, 2s});
            addMark(project, "Ann", {3s, 4s});
            must(project.setSetting("mode/Bo", "review"));
        }
        QSettings().setValue("assessor", u"Bo"_s);
        Driver app({path()});
        app.answer(QMessageBox::RejectRole);
        app.waitForAnalysis();
        QVERIFY(app.window.mode() == Mode::label && app.part<Timeline>().content().marks.size() == 1);
        QVERIFY(!must(app.session().project()->isExposed(app.session().recording().id, "Bo")));
    }

    void aSlipOfTheFingerMakesNothingNormalAndChangesNoOldLabel()
    {
        Driver app({path()}, u"Ann"_s);
        app.press({Key_I, Key_Space});
        Driver::waitFor([&] { return app.player().now() > 1500ms; });
        app.press({Key_I, Key_O});
        const TimeSpan first = spans().at(0);
        Driver::waitFor([&] { return app.part<Timeline>().content().selected.empty(); });
        app.press({Key_1, Key_I, Key_O, Key_K});
        app.session().finishWrites();
        QCOMPARE(storedIn(path()).at(0).category + '/' + storedIn(path()).at(1).category, "/joke");
        QCOMPARE_GE(spans(MarkKind::watched).at(0).begin, first.begin);
    }

    void aReissueSavedOverTheOpenFileKeepsTheWork()
    {
        Project project = must(Project::open(path()));
        const std::string own = m_scratch.path("ann.uproar");
        const std::string sent = m_scratch.path("sent.uproar");
        must(assign(project, {"Ann", own}, {}));
        Driver app({own});
        std::size_t labels = 0;
        for (const bool inPlace : {true, false}) {
            app.press({Key_Right, Key_I, Key_O});
            must(assign(project, {"Ann", sent}, {}));
            QSignalSpy reopened(&app.session(), &Session::projectOpened);
            inPlace ? copyOver(sent, own) : std::filesystem::rename(sent, own);
            QVERIFY(reopened.wait(60s));
            app.settle();
            QCOMPARE(storedIn(own).size(), ++labels);
            must(app.session().project()->check(Project::Depth::everything));
        }
    }

    void studyCommandsWaitWhileNoProjectIsOpen()
    {
        Driver app({path()}, u"Ann"_s);
        const auto usable = [&] {
            const QStringList names{u"Set up…"_s, u"Assign…"_s, u"Merge…"_s, u"Take a snapshot…"_s, u"Hand in…"_s};
            return std::ranges::count_if(app.window.findChildren<QAction*>(), [&](const QAction* action) {
                return action->isEnabled() && names.contains(action->text());
            });
        };
        QCOMPARE(usable(), 4); // a lead hands nothing in
        app.session().closeProject();
        QCOMPARE(usable(), 0);
        QVERIFY(app.session().openProject(path(), Project::IfMissing::fail));
        QCOMPARE(usable(), 4);
    }

    void twoWindowsSeeEachOthersLabels()
    {
        Driver first({path()}, u"Ann"_s);
        first.press({Key_I, Key_Right, Key_O});
        Driver second({path()}, u"Ann"_s);
        second.seek(20s);
        second.press({Key_I, Key_Right, Key_O});
        Driver::waitFor([&] { return first.part<Timeline>().content().marks.size() == 2; });
        first.returnToWindow();
        first.press(Key_Z, Qt::ControlModifier);
        Driver::waitFor([&] { return second.part<Timeline>().content().marks.size() == 1; });
        QCOMPARE(spans(), (std::vector<TimeSpan>{{20s, 25s}}));
    }

    /// An input method takes keys only from a widget that accepts text.
    void nothingInTheWindowHandsKeysToAnInputMethod()
    {
        Driver app({path()}, u"Ann"_s);
        for (int count = 0; count < 30; ++count) {
            QInputMethodQueryEvent query(Qt::ImEnabled);
            QCoreApplication::sendEvent(QApplication::focusWidget(), &query);
            QVERIFY2(!query.value(Qt::ImEnabled).toBool(), QApplication::focusWidget()->metaObject()->className());
            app.press({Key_I, Key_O, Key_Tab});
        }
        QCOMPARE(spans().size(), 30U);
    }

    void aDroppedFileAsksWhatWasWatched()
    {
        Driver app({path()}, u"Ann"_s);
        app.drop(m_scratch.write("theirs.csv", "recording,assessor,kind,start,end\nshow,Bo,anomaly,3,4\n"));
        app.confirm();
        QVERIFY(spans().empty());
        Driver::fields<QComboBox>(u"What they watched"_s).at(0)->setCurrentIndex(1);
        app.confirm();
        QCOMPARE(spans(MarkKind::watched), (std::vector<TimeSpan>{{0s, 4s}}));
    }

    void aBackupIsRestoredInTheWindowAlsoWhenTheFileIsRuined()
    {
        Driver({path()}, u"Ann"_s).press({Key_I, Key_Right, Key_O});
        {
            Driver app({path()}, u"Ann"_s);
            app.press({Key_Home, Key_Delete});
            app.press(Key_B, Qt::ControlModifier);
            app.confirm();
            QCOMPARE(app.part<Timeline>().content().marks.at(0).span, TimeSpan(0s, 5s));
        }
        QVERIFY(QFile::resize(QString::fromStdString(path()), 5000));
        Driver app({path()}, u"Ann"_s);
        QVERIFY(app.notices().contains(u"is damaged"));
        app.confirm();
        QCOMPARE(app.part<Timeline>().content().marks.at(0).span, TimeSpan(0s, 5s));
    }
};

QTEST_MAIN(TestLabelling)
#include "test_labelling.moc"
