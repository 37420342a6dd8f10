#include "tests/ui/driver.h"

#include <QSignalSpy>
#include <QTableView>

#include <random>

using namespace uproar;

class TestPlayer : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { isolateUser(m_scratch); }

    void seeksAndStepsAreExact_data()
    {
        QTest::addColumn<QString>("rate");
        QTest::newRow("a.mp4") << u"25"_s;
        QTest::newRow("b.mp4") << u"30000/1001"_s;
        QTest::newRow("c.mkv") << u"60"_s;
        QTest::newRow("d.flv") << u"30"_s;
        QTest::newRow("e.ts") << u"25"_s;
    }

    void seeksAndStepsAreExact()
    {
        QFETCH(QString, rate);
        const double perSecond = rate.contains(u'/') ? 30000.0 / 1001 : rate.toDouble();
        Driver app({m_scratch.numberedClip(QTest::currentDataTag(), 20, rate)});
        QVERIFY(app.player().isPlaying());
        app.press(Qt::Key_K);
        app.press(Qt::Key_Home);
        QCOMPARE(app.frameOnScreen(), 0);
        const MediaTime first = app.player().shown().begin; // the sound may begin a little earlier

        std::mt19937 random(1);
        for (int round = 0; round < 6; ++round) {
            const int frame = round == 0 ? 148 : 20 + static_cast<int>(random() % 400); // 150 is a key frame
            app.player().seek(first + fromSeconds((frame + 0.5) / perSecond));
            app.settle();
            QCOMPARE(app.frameOnScreen(), frame);
            app.press(Qt::Key_Period, {}, 4); // faster than they can be shown
            QCOMPARE(app.frameOnScreen(), frame + 4);
            app.press(Qt::Key_Comma, {}, 7);
            QCOMPARE(app.frameOnScreen(), frame - 3);
            QCOMPARE(app.player().now(), app.player().shown().begin);

            const MediaTime labelled = app.player().now(); // going back to a frame's own time shows that frame
            app.press(Qt::Key_Home);
            app.player().seek(labelled);
            app.settle();
            QCOMPARE(app.frameOnScreen(), frame - 3);
        }
    }

    void aGapHasNoPictureAndKeepsItsOwnTime()
    {
        const QString whole = QString::fromStdString(m_scratch.numberedClip("whole.mp4", 20));
        Driver app({m_scratch.ffmpeg(
            "gap.mp4", u"-i \"%1\" -vf select='not(between(t,3,12))' -fps_mode passthrough -bf 0"_s.arg(whole))});
        app.press(Qt::Key_K);
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Right);
        // Where the container stretches the last frame over the gap, that frame is this time's picture.
        QVERIFY(app.player().picture().isNull() || app.frameOnScreen() == 74);
        QCOMPARE_LT(std::chrono::abs(app.player().shown().begin - 5s), 100ms);
        app.press(Qt::Key_Right, {}, 2);
        QCOMPARE(app.frameOnScreen(), 15 * 25);
    }

    void keysJumpAndChangeTheSpeed()
    {
        Driver app({m_scratch.numberedClip("keys.mp4", 30)});
        app.press(Qt::Key_L, {}, 9);
        QCOMPARE(app.player().speed(), 3.0);
        app.press(Qt::Key_J, {}, 9);
        QCOMPARE(app.player().speed(), 0.5);
        app.press(Qt::Key_Space);
        app.press(Qt::Key_Home);
        app.press(Qt::Key_Right, {}, 3);
        app.press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(app.player().now(), 14s);
        QCOMPARE(app.frameOnScreen(), 14 * 25);
    }

    void theEndHoldsItsPictureAndPlayStartsOver()
    {
        Driver app({m_scratch.numberedClip("short.mp4", 2)});
        Driver::waitFor([&] { return !app.player().isPlaying(); });
        QCOMPARE(app.player().now(), 2s);
        QCOMPARE_GE(app.frameOnScreen(), 45);
        app.press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(app.frameOnScreen(), 25);
        app.press(Qt::Key_Right);
        QCOMPARE(app.frameOnScreen(), 49);
        app.press(Qt::Key_Space);
        QTRY_VERIFY(app.player().isPlaying() && app.frameOnScreen() > 2 && app.frameOnScreen() < 40);
    }

    void chatThatOutlastsItsVideoPlaysOn()
    {
        Driver app({m_scratch.numberedClip("brief.mp4", 1), m_scratch.write("long.csv", "time,text\n30,still here\n")});
        Driver::waitFor([&] { return app.player().now() > 1500ms; });
        QVERIFY(app.player().isPlaying() && app.player().picture().isNull());
        app.press(Qt::Key_K);
        app.press(Qt::Key_Home);
        QVERIFY(!app.player().picture().isNull());
        QCOMPARE(app.player().shown().begin, 0s);
    }

    void bulletsAndTheChatListFollowTheTime()
    {
        QByteArray rows = "time,text\n";
        for (int second = 0; second < 200; ++second)
            rows += QByteArray::number(second) + ",弹幕 " + QByteArray::number(second) + '\n';
        Driver app({m_scratch.write("talk.csv", rows)});
        app.press(Qt::Key_K);
        auto& view = app.part<VideoView>();
        const QSignalSpy paints(&view, &VideoView::painted);
        const auto screenAt = [&](MediaTime time, int bullets) {
            app.player().seek(time);
            Driver::waitFor([&] { return !view.grab().isNull() && paints.last()[1] == bullets; });
            return view.grab().toImage();
        };
        const QImage first = screenAt(100500ms, 8);
        const auto& list = app.part<QTableView>();
        QTRY_COMPARE(list.rowAt(list.viewport()->height() - 2), 100);
        QVERIFY(screenAt(20500ms, 8) != first);
        QCOMPARE(screenAt(100500ms, 8), first);

        app.press(Qt::Key_B);
        QVERIFY(screenAt(100500ms, 0) != first);
        app.press(Qt::Key_B);
        app.press(Qt::Key_B, Qt::ShiftModifier);
        QTest::keyClick(QApplication::activePopupWidget()->focusWidget(), Qt::Key_Home); // the lowest opacity
        QVERIFY(screenAt(100500ms, 8) != first);
    }
};

QTEST_MAIN(TestPlayer)
#include "test_player.moc"
