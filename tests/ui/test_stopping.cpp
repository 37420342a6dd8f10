#include "tests/support/studies.h"
#include "tests/ui/driver.h"
#include "ui/shell/job_indicator.h"

#include <QComboBox>
#include <QDirListing>
#include <QPushButton>
#include <QSignalSpy>
#include <QTcpServer>
#include <QToolButton>

using namespace uproar;

/// Every job that shows its progress, stopped in each way while it is at work.
class TestStopping : public QObject {
    Q_OBJECT

    /// Starts the job in a window on the study.
    JobRunner& start(Driver& app, const QString& job)
    {
        Session& session = app.session();
        if (job == u"adding") {
            app.window.opener().drop({QString::fromStdString(m_longChat)});
            return session.adding();
        }
        if (job == u"loading") {
            session.openRecording(session.recordings().back().id);
            return session.loading();
        }
        if (job == u"analysing")
            return session.analysing();
        if (job == u"queue")
            return app.window.desk().queue.runner();
        if (job == u"measuring") {
            QTest::keyClick(app.window.windowHandle(), Qt::Key_3, Qt::ControlModifier);
            return session.measuring();
        }
        if (job == u"training" || job == u"evaluating") {
            (job == u"training" ? app.window.modelCommands().retrain : app.window.modelCommands().evaluate)->trigger();
            return job == u"training" ? session.training() : session.evaluating();
        }
        if (job == u"exporting") {
            app.press(Qt::Key_E);
            Driver::fields<QComboBox>(u"Format"_s).at(0)->setCurrentIndex(std::to_underlying(MomentFormat::reel));
            QTest::keyClick(&Driver::dialog(), Qt::Key_Return);
            return app.window.desk().files.runner();
        }
        app.press(Qt::Key_F7);
        QTest::keyClick(Driver::fields<QPushButton>(u"X3D-S Download and use"_s).at(0), Qt::Key_Return);
        Driver::dialog().close();
        return session.installing();
    }

    Scratch m_scratch;
    std::string m_study = m_scratch.path("study.uproar");
    std::string m_longChat;
    QTcpServer m_silentServer;

private Q_SLOTS:
    void initTestCase()
    {
        isolateUser(m_scratch);
        QVERIFY(m_silentServer.listen(QHostAddress::LocalHost));
        qputenv("UPROAR_MIRROR", "http://127.0.0.1:" + QByteArray::number(m_silentServer.serverPort()));
        projectWith(m_study,
                    {m_scratch.numberedClip("a.mp4", 400, u"5"_s, u"-an"_s), chatFile(m_scratch, "a.xml", 400s)});
        addTaughtRecordings(m_scratch, m_study, 1, 2);
        m_longChat = chatFile(m_scratch, "long.xml", 4h);
    }

    void theProjectStaysWhole_data()
    {
        QTest::addColumn<QString>("job");
        QTest::addColumn<QString>("way");
        for (const char* job : {"adding", "loading", "analysing", "queue", "measuring", "training", "evaluating",
                                "exporting", "installing"}) {
            for (const char* way : {"cancel", "close", "quit"})
                QTest::addRow("%s, %s", job, way) << QString::fromUtf8(job) << QString::fromUtf8(way);
        }
    }

    void theProjectStaysWhole()
    {
        QFETCH(const QString, job);
        QFETCH(const QString, way);
        const Scratch folder;
        const std::string path = folder.path("copy.uproar");
        copyOver(m_study, path);
        {
            Driver app({});
            app.window.opener().open({QString::fromStdString(path)});
            JobRunner& runner = start(app, job);
            const QSignalSpy changes(&runner, &JobRunner::runningChanged);
            Driver::waitFor([&] { return runner.isRunning() || !changes.isEmpty(); });
            // The shortest ones report no progress, and would be over by then.
            if (job != u"loading" && job != u"measuring" && job != u"installing") {
                QSignalSpy progress(&runner, &JobRunner::progressed);
                Driver::waitFor([&] { return !progress.isEmpty() || !runner.isRunning(); });
            }
            if (way == u"cancel") {
                for (const JobIndicator* indicator : app.window.findChildren<JobIndicator*>()) {
                    if (indicator->isVisible())
                        indicator->findChild<QToolButton*>()->click();
                }
                QVERIFY(!runner.isRunning());
            } else if (way == u"close") {
                app.session().closeProject();
            }
            if (way != u"quit")
                QTest::qWait(50ms); // for whatever was already on its way to the window
            if (!app.window.close())
                QTest::keyClick(Driver::dialog().findChildren<QPushButton*>().at(0), Qt::Key_Space);
            Driver::waitFor([&] { return !app.window.isVisible(); });
        }
        QCOMPARE(storedIn(path), storedIn(m_study));
        for (const QDirListing::DirEntry& entry : QDirListing(QString::fromStdString(folder.path(""))))
            QVERIFY2(entry.fileName().startsWith(u"copy.uproar") || entry.fileName() == u"a-reel.mp4",
                     qPrintable(entry.fileName()));
        Driver app({path});
        QVERIFY2(app.session().recordings().size() >= 3 && app.notices().isEmpty(), qPrintable(app.notices()));
    }
};

QTEST_MAIN(TestStopping)
#include "test_stopping.moc"
