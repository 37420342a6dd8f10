#include "tests/support/media_server.h"
#include "tests/ui/driver.h"
#include "ui/live/live_bar.h"
#include "ui/timeline/timeline.h"
#include "workflow/synthetic_chat.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QLineEdit>
#include <QThread>

using namespace uproar;

/// Stands for the desktop's notification service.
class Desktop : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")
public:
    QStringList shown;

public Q_SLOTS:
    // NOLINTNEXTLINE(readability-identifier-naming): the specification's name
    uint Notify(const QString&, uint, const QString&, const QString& title, const QString& body, const QStringList&,
                const QVariantMap&, int)
    {
        shown << title + u'|' + body;
        return 7;
    }

    // NOLINTNEXTLINE(readability-identifier-naming): the specification's name
    QStringList GetCapabilities() { return {}; }
};

class TestLive : public QObject {
    Q_OBJECT

    static void watch(Driver& driver, const std::string& source, const std::string& name)
    {
        driver.press(Qt::Key_L, Qt::ControlModifier);
        Driver::dialog().findChildren<QLineEdit*>().front()->setText(QString::fromStdString(source));
        Driver::fields<QLineEdit>(u"Name"_s).front()->setText(QString::fromStdString(name));
        driver.confirm();
        Driver::waitFor([&] { return driver.session().recording().name == name; });
    }

    /// A recorder's files, 200 s long. The chat erupts near their end.
    std::string recorded(const std::string& name) const
    {
        std::vector<Comment> comments = syntheticChat({199s, 3, {{160s, Mood::laughter, 8}}});
        for (Comment& comment : comments)
            comment.text = comment.time > 168s ? "<b>LUL" : comment.text;
        must(writeBilibiliXml(m_testDirectory->path(name + ".xml"), comments));
        return m_testDirectory->write(name + ".flv", contentsOf(m_clip));
    }

    static void expectFrameOfItsTime(Driver& driver)
    {
        QCOMPARE(driver.frameOnScreen(), static_cast<int>((driver.player().shown().begin + 1ms) / 40ms) % 4096);
    }

    /// Returns once every notification sent so far has arrived: the bus keeps the order of one connection's calls.
    static void flushNotifications()
    {
        const QString service = u"org.freedesktop.Notifications"_s;
        const QDBusMessage call = QDBusMessage::createMethodCall(service, u"/org/freedesktop/Notifications"_s, service,
                                                                 u"GetCapabilities"_s);
        QCOMPARE(QDBusConnection::sessionBus().call(call, QDBus::BlockWithGui).type(), QDBusMessage::ReplyMessage);
    }

    Scratch m_scratch;
    std::optional<Scratch> m_testDirectory; // the settings and the default project of one test
    std::string m_clip;
    QProcess m_bus;
    Desktop m_desktop;

private Q_SLOTS:
    void initTestCase()
    {
        m_bus.start(u"dbus-daemon"_s, {u"--session"_s, u"--nofork"_s, u"--print-address"_s});
        QVERIFY(m_bus.waitForReadyRead());
        const QByteArray address = m_bus.readLine().trimmed();
        qputenv("DBUS_SESSION_BUS_ADDRESS", address);
        QDBusConnection own = QDBusConnection::connectToBus(QString::fromUtf8(address), u"desktop"_s);
        QVERIFY(own.registerService(u"org.freedesktop.Notifications"_s));
        QVERIFY(own.registerObject(u"/org/freedesktop/Notifications"_s, &m_desktop, QDBusConnection::ExportAllSlots));
        m_clip = m_scratch.numberedClip("clip.flv", 200, u"25"_s, u"-an -bf 0"_s);
    }

    void init()
    {
        isolateUser(m_testDirectory.emplace());
        flushNotifications();
        m_desktop.shown.clear();
    }

    void cleanupTestCase()
    {
        m_bus.kill();
        m_bus.waitForFinished();
    }

    void aStreamIsWatchedRewoundLabelledAndKept()
    {
        MediaServer server(m_scratch);
        const std::string clip = m_scratch.numberedClip("sent.flv", 100, u"25"_s, u"-g 25"_s);
        auto encoder = broadcast(clip, server.rtmp());
        Driver driver({});
        Player& player = driver.player();
        watch(driver, server.rtmp(), "show");
        Driver::waitFor([&] { return player.now() > 5s && !driver.session().analysis()->reIA.empty(); });
        QVERIFY(player.isAtLiveEdge() && driver.part<LiveBar>().isVisible());

        driver.labelAssisted();
        driver.press({Qt::Key_Space, Qt::Key_Home, Qt::Key_Period, Qt::Key_Period, Qt::Key_I});
        const int first = driver.frameOnScreen();
        const MediaTime begin = player.shown().begin;
        driver.press(Qt::Key_Right, Qt::ShiftModifier, 2);
        QCOMPARE(driver.frameOnScreen(), first + 50);
        driver.press({Qt::Key_O, Qt::Key_End});
        QVERIFY(player.isAtLiveEdge());

        // It waits through an outage, and plays on by itself.
        server.process.reset();
        Driver::waitFor([&] { return driver.window.live().streams().all().front()->news.trouble.has_value(); });
        driver.press(Qt::Key_Left);
        server.start();
        encoder = broadcast(clip, server.rtmp());
        const Recording& recording = driver.session().recording();
        Driver::waitFor(
            [&] { return !recording.gaps().empty() && player.shown().begin > recording.gaps()[0].end + 1s; });
        QVERIFY(!player.picture().isNull() && driver.part<Timeline>().content().gaps.size() == 1);

        driver.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        driver.answer(QMessageBox::YesRole);
        Driver::waitFor([&] { return driver.session().analysis()->isComplete; });
        QVERIFY2(driver.notices().endsWith(u"is now an ordinary recording.")
                     && !driver.notices().contains(u"Could not"),
                 qPrintable(driver.notices()));
        const std::vector<Mark> marks = must(driver.session().project()->marks());
        QCOMPARE(std::ranges::find(marks, MarkKind::anomaly, &Mark::kind)->span.begin, begin);
        driver.press(Qt::Key_K);
        driver.seek(begin);
        QCOMPARE(driver.frameOnScreen(), first);
        QVERIFY(!driver.part<LiveBar>().isVisible());
    }

    void anAlertOfAnotherStreamIsOneKeyAway()
    {
        Driver driver({});
        driver.press(Qt::Key_1, Qt::ControlModifier);
        watch(driver, recorded("first"), "first");
        Driver::waitFor([&] { return !m_desktop.shown.isEmpty(); });
        QVERIFY2(m_desktop.shown.front().startsWith(u"first at 2:"), qPrintable(m_desktop.shown.front()));
        QVERIFY2(m_desktop.shown.front().contains(u"&lt;b&gt;LUL"), qPrintable(m_desktop.shown.front()));
        QVERIFY(driver.notices().contains(u"V jumps there"));
        const MediaTime start = driver.session().analysis()->moments.at(0).span.begin;
        watch(driver, m_clip, "second");
        QCOMPARE(driver.window.live().streams().all().size(), 2U);

        driver.press({Qt::Key_V, Qt::Key_K, Qt::Key_B});
        QCOMPARE(driver.session().recording().name, "first");
        QVERIFY(driver.player().now() >= start && driver.player().now() < start + 2s);
        // Near and far, the player shows the frame of its time, and the chat around it.
        for (const MediaTime time : {start, MediaTime(20s), MediaTime(8s), MediaTime(190s), MediaTime(100s)}) {
            driver.seek(time + 10ms);
            expectFrameOfItsTime(driver);
            Driver::waitFor([&] { return !commentsIn(driver.session().chat()->comments, {time - 4s, time}).empty(); });
        }

        driver.window.close();
        QVERIFY(driver.window.isVisible());
        driver.answer(QMessageBox::RejectRole);
    }

    void aBlindAssessorIsNotAlerted()
    {
        Driver driver({}, u"Ann"_s);
        watch(driver, recorded("blind"), "blind");
        Driver::waitFor([&] { return driver.session().analysis()->reIA.size() > 190; });
        QVERIFY(!driver.session().analysis()->moments.empty());
        flushNotifications();
        QCOMPARE(m_desktop.shown, QStringList());
        QCOMPARE(driver.notices(), QString());
        QVERIFY(!driver.window.live().toAlert->isEnabled());
        QVERIFY(!must(driver.session().project()->isExposed(driver.session().recording().id, "Ann")));
    }

    void aRecordingIsFinishedAfterItsWindowIsDestroyed()
    {
        {
            Driver driver({});
            watch(driver, recorded("left"), "left");
            Driver::waitFor([&] { return driver.session().recording().duration() > 10s; });
        }
        Driver driver({});
        QCOMPARE(driver.session().recordings().size(), 1U);
        QVERIFY(!driver.session().recordings().front().isLive());
    }

    void theClosingNoticeFollowsAnAlertOfTheSameBatch()
    {
        Driver driver({});
        driver.press(Qt::Key_1, Qt::ControlModifier);
        const std::string source = recorded("brief");
        const std::string project = m_testDirectory->path("p.uproar");
        driver.window.live().streams().watch(project, {.source = source, .patience = 1s});
        // No event is processed until the stream has ended, so the window gets all of its news at once.
        const auto isFinished = [&] {
            const auto recordings
                = Project::openToRead(project).and_then([](const Project& opened) { return opened.recordings(); });
            return recordings && !recordings->empty() && !recordings->front().isLive();
        };
        for (const QDeadlineTimer deadline(120s); !isFinished(); QThread::msleep(100))
            QVERIFY(!deadline.hasExpired());
        Driver::waitFor([&] { return driver.window.live().streams().all().empty(); });
        QVERIFY2(driver.notices().contains(u"V jumps there"), qPrintable(driver.notices()));
        QVERIFY2(driver.notices().endsWith(u"is now an ordinary recording."), qPrintable(driver.notices()));
    }
};

QTEST_MAIN(TestLive)
#include "test_live.moc"
