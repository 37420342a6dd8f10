#include "tests/ui/driver.h"
#include "ui/timeline/timeline.h"
#include "workflow/synthetic_chat.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHelpEvent>
#include <QLineEdit>
#include <QTableWidget>
#include <QToolTip>

using namespace uproar;

namespace {

QStringList columnOf(const QString& table, int column)
{
    const QTableWidget* widget = Driver::fields<QTableWidget>(table).at(0);
    QStringList texts;
    for (int row = 0; row < widget->rowCount(); ++row)
        texts << widget->item(row, column)->text();
    return texts;
}

void choose(const QString& field, int steps)
{
    for (int step = 0; step < steps; ++step)
        QTest::keyClick(Driver::fields<QComboBox>(field).at(0), Qt::Key_Down);
}

} // namespace

class TestOpening : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;

private Q_SLOTS:
    void init() { isolateUser(*(m_scratch = std::make_unique<Scratch>())); }

    void aDroppedFolderShowsItsPairingFirst()
    {
        m_scratch->write("night/live_20240105_200000.csv", "time,text\n1,hi\n");
        m_scratch->numberedClip("night/live_20240105_200000.mp4", 2);
        m_scratch->numberedClip("night/live_20240105_200010.mp4", 3);
        m_scratch->numberedClip("night/other.mp4", 4);
        Driver app({});
        app.drop(m_scratch->path("night"));
        QCOMPARE(columnOf(u"Pairing"_s, 0), (QStringList{u"live_20240105_200000"_s, u"↳ part 2"_s, u"other"_s}));
        QCOMPARE(columnOf(u"Pairing"_s, 2), (QStringList{u"live_20240105_200000.csv"_s, u"No chat"_s, u"No chat"_s}));
        Driver::fields<QTableWidget>(u"Pairing"_s).at(0)->item(2, 0)->setCheckState(Qt::Unchecked);
        app.confirm();
        QCOMPARE(app.session().recordings().size(), 1U);
        QCOMPARE(app.part<Timeline>().content().gaps, (std::vector<TimeSpan>{{2s, 10s}}));
    }

    void anAmbiguousTableIsAskedAboutWithAPreview()
    {
        Driver app({m_scratch->numberedClip("show.mp4", 2),
                    m_scratch->write("show.csv", "Was;Wann\n\xB9\xFE;1500\n<b>x;1700\n")});
        choose(u"Encoding"_s, 1);
        app.confirm(); // too early
        QCOMPARE(columnOf(u"Preview"_s, 0), (QStringList{u"哈"_s, u"<b>x"_s}));
        choose(u"Time"_s, 2);
        choose(u"Text"_s, 1);
        choose(u"Times are"_s, 2);
        QCOMPARE(columnOf(u"Preview"_s, 0).at(0), u"0:01.500"_s);
        app.confirm();
        QCOMPARE(app.session().recordings().size(), 1U);
        QCOMPARE(app.session().chat()->comments.at(0), (Comment{1500ms, "哈"}));
    }

    void syncIsSetByKeysAndRescores()
    {
        std::vector<Comment> comments = syntheticChat({900s, 2, {{600s}}});
        comments.push_back({100s, "first mark"});
        comments.push_back({400s, "second mark"});
        must(writeBilibiliXml(m_scratch->path("talk.xml"), comments));
        Driver app({m_scratch->path("talk.xml")});
        app.waitForAnalysis();
        const MediaTime moment = app.session().analysis()->moments.at(0).span.begin;
        const auto sync = [&] {
            Driver::waitFor([&] { return !app.session().isSyncing(); });
            return app.session().recording().sync;
        };
        app.press(Qt::Key_Right, Qt::AltModifier, 3);
        app.press(Qt::Key_Up, Qt::AltModifier, 2);
        app.press(Qt::Key_Z, Qt::AltModifier);
        QCOMPARE(sync().shift, -3500ms);
        QVERIFY(app.player().isPlaying() && app.notices().count(u"offset") == 1);

        app.press(Qt::Key_K);
        const auto anchor = [&](const QString& words, MediaTime time, bool followsCut) {
            app.seek(time);
            app.press(Qt::Key_A);
            QTest::keyClicks(Driver::fields<QLineEdit>(u"Find"_s).at(0), words);
            Driver::dialog().findChild<QCheckBox*>()->setChecked(followsCut);
            app.confirm();
        };
        anchor(u"FIRST mark"_s, 90s, false);
        QCOMPARE(sync(), Sync{-10s});
        anchor(u"second mark"_s, 330s, true);
        QCOMPARE(sync(), (Sync{-10s, {{400s, -70s}}}));
        app.waitForAnalysis();
        QCOMPARE_LE(std::chrono::abs(app.session().analysis()->moments.at(0).span.begin - (moment - 70s)), 1s);
        QCOMPARE(app.player().duration(), app.session().chat()->end());

        app.press(Qt::Key_A, Qt::ShiftModifier);
        QTest::keyClicks(Driver::fields<QLineEdit>(u"Offset"_s).at(0), u"1:00:00"_s);
        Driver::fields<QTableWidget>(u"Sync points"_s).at(0)->item(0, 0)->setCheckState(Qt::Unchecked);
        app.confirm();
        QCOMPARE(sync(), Sync{1h});
    }

    void eventsHaveALaneThatTheBlindDoNotSee()
    {
        Driver app({m_scratch->write("gifts.xml",
                                     "<i><d p='100'>hi</d><sc ts='50' user='&lt;b>Rui' price='30'>thanks</sc></i>")});
        auto& timeline = app.part<Timeline>();
        const QRect lane = TimelineRows(timeline.content(), timeline.width()).events;
        QHelpEvent hover(QEvent::ToolTip, lane.center(), {});
        QCoreApplication::sendEvent(&timeline, &hover);
        QVERIFY2(QToolTip::text().contains(u"Paid · 30 CNY · &lt;b&gt;Rui · thanks"_s), qPrintable(QToolTip::text()));
        app.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(TimelineRows(timeline.content(), timeline.width()).events.isEmpty());
    }
};

QTEST_MAIN(TestOpening)
#include "test_opening.moc"
