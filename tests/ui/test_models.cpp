#include "tests/support/seeded_weights.h"
#include "tests/support/studies.h"
#include "tests/ui/driver.h"
#include "ui/shell/card_list.h"
#include "ui/timeline/timeline.h"
#include "ui/training/models_page.h"

#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableWidget>
#include <QTcpServer>
#include <QTcpSocket>

using namespace uproar;

class TestModels : public QObject {
    Q_OBJECT

    std::string path() const { return m_scratch.path(QTest::currentTestFunction() + std::string(".uproar")); }

    static CardList& listOf(Driver& app, const QString& name)
    {
        const QList<CardList*> lists = app.window.findChildren<CardList*>();
        return **std::ranges::find(lists, name, &QWidget::accessibleName);
    }

    static void clickFirstOf(CardList& list)
    {
        Driver::waitFor([&] { return list.model()->rowCount() > 0; });
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {20, 10});
    }

    static void click(Driver& app, const QString& text)
    {
        const QList<QPushButton*> buttons = app.part<ModelsPage>().findChildren<QPushButton*>();
        QTest::mouseClick(*std::ranges::find(buttons, text, &QPushButton::text), Qt::LeftButton);
    }

    static void waitForText(Driver& app, const QString& text)
    {
        Driver::waitFor([&] {
            return std::ranges::any_of(app.part<ModelsPage>().findChildren<QLabel*>(),
                                       [&](const QLabel* label) { return label->text().contains(text); });
        });
    }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { isolateUser(m_scratch); }

    void oneKeyDownloadsANetworkAndRescoresWithIt()
    {
        const QByteArray weights = QByteArray::fromStdString(seededSafetensors(Architecture::x3d));
        bool isOffline = true;
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        qputenv("UPROAR_MIRROR", "http://127.0.0.1:" + QByteArray::number(server.serverPort()));
        connect(&server, &QTcpServer::newConnection, &server, [&] {
            QTcpSocket* socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [&, socket] {
                const bool isThere = socket->readAll().contains("X3D_S.pyth") && !isOffline;
                socket->write(isThere ? "HTTP/1.0 200 OK\r\n\r\n" + weights : QByteArray("HTTP/1.0 503 Away\r\n\r\n"));
                socket->disconnectFromHost();
            });
        });
        projectWith(path(), {m_scratch.numberedClip("short.mp4", 6)});
        Driver app({path()});
        app.waitForAnalysis();
        const float byMotion = app.session().analysis()->reI[3];
        app.press(Qt::Key_F7);
        const auto download = [&] {
            QTest::keyClick(Driver::fields<QPushButton>(u"X3D-S Download and use"_s).at(0), Qt::Key_Return);
            QVERIFY(app.session().installing().isRunning());
            Driver::waitFor([&] { return !app.session().installing().isRunning(); });
            app.waitForAnalysis();
        };
        download();
        QVERIFY(Driver::dialog().findChild<QLabel*>("problem")->text().contains(u"503"));
        QCOMPARE(app.session().analysis()->reI[3], byMotion);
        isOffline = false;
        download();
        QCOMPARE(Driver::fields<QPushButton>(u"X3D-S In use"_s).size(), 1);
        QVERIFY(app.session().analysis()->isComplete && app.session().analysis()->reI[3] != byMotion);
    }

    void aDrawnRegionIsStoredAndRescores()
    {
        projectWith(path(), {m_scratch.numberedClip("short.mp4", 6)});
        Driver app({path()});
        app.waitForAnalysis();
        const float whole = app.session().analysis()->reI[3];
        Driver::waitFor([&] { return !app.player().picture().isNull(); });
        app.press(Qt::Key_F8);
        QWidget* editor = Driver::fields<QWidget>(u"Presenter's region"_s).at(0);
        QTest::mousePress(editor, Qt::LeftButton, {}, {editor->width() / 2, 81});
        QTest::mouseMove(editor, {editor->width() + 50, 600});
        QTest::mouseRelease(editor, Qt::LeftButton, {}, {editor->width() + 50, 600});
        app.confirm();
        app.waitForAnalysis();
        const Region region = must(must(Project::openToRead(path())).recordings()).at(0).region;
        QVERIFY(std::abs(region.left - 500) <= 2 && std::abs(region.top - 200) <= 2
                && region.right + region.bottom == 2000);
        QVERIFY(app.session().analysis()->reI[3] != whole);
    }

    void retrainRescoresCanBeCancelledAndRollsBack()
    {
        addTaughtRecordings(m_scratch, path(), 1, 3);
        Driver app({path()});
        app.waitForAnalysis();
        const Curve before = app.session().analysis()->score;
        app.press(Qt::Key_4, Qt::ControlModifier);
        waitForText(app, u"15 labelled moments"_s);
        app.press(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(app.session().training().isRunning());
        app.press(Qt::Key_Period, Qt::ControlModifier);
        QVERIFY(!app.session().training().isRunning());

        const QSignalSpy losses(&app.window.modelCommands(), &ModelCommands::lossesMeasured);
        click(app, u"Retrain"_s);
        app.waitForAnalysis();
        QVERIFY(!losses.isEmpty() && app.notices().contains(u"Model 1 is now active"));
        QCOMPARE(app.session().models().size(), 1U);
        QVERIFY(app.session().analysis()->isComplete && app.session().analysis()->score != before);
        waitForText(app, u"New since model 1: nothing"_s);

        addTaughtRecordings(m_scratch, path(), 4, 4);
        waitForText(app, u"5 labelled moments"_s);
        app.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        app.waitForAnalysis();
        waitForText(app, u"for model 1"_s);
        click(app, u"Use"_s);
        QCOMPARE(app.session().activeModel(), 2);
        click(app, u"Roll back"_s);
        click(app, u"Roll back"_s);
        app.waitForAnalysis();
        QCOMPARE(app.session().analysis()->score, before);
    }

    void aMistakePlaysOnAClickUnlessThatWouldEndBlindWork()
    {
        Project project = addTaughtRecordings(m_scratch, path(), 1, 2);
        for (const QString& name : {u"Ann"_s, u"The lead"_s}) {
            Driver app({path()}, name);
            app.press(Qt::Key_4, Qt::ControlModifier);
            app.press(Qt::Key_F6);
            app.waitForAnalysis();
            QCOMPARE(app.part<ModelsPage>().findChild<QTableWidget*>()->rowCount(), 10);
            QVERIFY(!must(project.isExposed(app.session().recording().id, name.toStdString())));
            app.press(Qt::Key_J, Qt::ControlModifier);
            app.answer(QMessageBox::AcceptRole);
            CardList& list = listOf(app, u"Mistakes"_s);
            Driver::waitFor([&] { return list.model()->rowCount() > 0; });
            QVERIFY(!list.model()->index(0, 0).data().toString().contains(u':'));
            if (name == u"Ann") {
                const std::vector<Mistake>& alarms = app.window.modelCommands().evaluation()->falseAlarms;
                const auto other = std::ranges::find(alarms, app.session().recordings().at(1).id, &Mistake::recording);
                Q_EMIT list.chosen(static_cast<int>(other - alarms.begin()));
                app.answer(QMessageBox::RejectRole);
                QVERIFY(!app.player().loop() && !must(project.isExposed(app.session().recording().id, "Ann")));
                continue;
            }
            clickFirstOf(list);
            app.settle();
            const Mistake& worst = app.window.modelCommands().evaluation()->falseAlarms.at(0);
            QVERIFY(app.session().recording().id == worst.recording && app.player().isPlaying());
            QVERIFY(app.player().loop()->contains(worst.span.begin));
        }
    }

    void aSuggestedStretchOpensBlindAndPinnedOnesAreNotOffered()
    {
        Project project
            = projectWith(path(), {chatFile(m_scratch, "one.xml"), chatFile(m_scratch, "two.xml", 600s, 2)});
        Driver app({path()}, u"Bo"_s);
        app.press(Qt::Key_4, Qt::ControlModifier);
        click(app, u"Test set…"_s);
        QTest::keyClick(Driver::fields<QTableWidget>(u"Recordings"_s).at(0), Qt::Key_Space);
        app.confirm();
        QVERIFY(must(project.roles()).at(app.session().recordings().at(0).id).isPinned);
        click(app, u"Find stretches"_s);
        clickFirstOf(listOf(app, u"What to label next"_s));
        app.settle();
        QVERIFY(app.window.mode() == Mode::label && app.part<Timeline>().content().isBlind);
        QCOMPARE(app.session().recording().name, "two");
        QCOMPARE(app.player().now(), 300s);
    }

    /// Synthetic: the audience laughs, which is wanted, or cheers more loudly, which is not.
    void weakLabelsAloneTeachWhichEruptionsCount()
    {
        std::vector<std::string> files;
        for (unsigned seed = 1; seed <= 8; ++seed) {
            files.push_back(m_scratch.path("weak" + std::to_string(seed) + ".xml"));
            must(writeBilibiliXml(files.back(),
                                  syntheticChat({1200s,
                                                 2,
                                                 {{100s + (seed * 15s) + (seed % 2 * 600s), Mood::laughter, 5},
                                                  {450s, Mood::cheering, 8},
                                                  {1050s, Mood::cheering, 8}},
                                                 seed})));
        }
        projectWith(path(), files);
        Driver app({path()}, u"Wen"_s);
        for (int recording = 0; recording < 7; ++recording) {
            for (int quarter = 0; quarter < 4; ++quarter) { // or the laughter could not be told from its place
                app.press(Qt::Key_I);
                app.seek(std::min(300s * (quarter + 1), 1190s));
                app.press(quarter == (recording % 2 == 0 ? 2 : 0) ? Qt::Key_Y : Qt::Key_X);
            }
            app.press(Qt::Key_PageDown);
        }
        QCOMPARE(std::ranges::count(storedIn(path(), MarkKind::somewhere), TimeSpan(600s, 900s), &Mark::span), 4);
        app.press(Qt::Key_Y); // all of the last
        app.answer(QMessageBox::YesRole);
        app.press(Qt::Key_X);
        app.answer(QMessageBox::YesRole);
        QVERIFY(app.notices().contains(u"says that there is something")
                && storedIn(path(), MarkKind::somewhere).size() == 8);
        app.press({Qt::Key_Home, Qt::Key_I, Qt::Key_Right, Qt::Key_X});
        QVERIFY(std::ranges::contains(storedIn(path(), MarkKind::somewhere), MediaTime(5s),
                                      [](const Mark& mark) { return mark.span.begin; }));
        app.press(Qt::Key_Z, Qt::ControlModifier);
        app.press(Qt::Key_Z, Qt::ControlModifier);
        app.waitForAnalysis();
        QCOMPARE_GT(app.session().analysis()->moments.at(0).span.begin, 400s);

        app.press(Qt::Key_R, Qt::ControlModifier);
        app.waitForAnalysis();
        QCOMPARE(app.session().activeModel(), 1);
        const Analysis& analysis = *app.session().analysis();
        QCOMPARE_LT(std::chrono::abs(analysis.moments.at(0).span.begin - 220s), 10s);
        QCOMPARE_LT(std::abs(std::ranges::max_element(analysis.weak) - analysis.weak.begin() - 225), 30);
        QVERIFY(TimelineRows(app.part<Timeline>().content(), 900).weak.isEmpty()); // while blind
    }

    void aVerdictSurvivesRescoring()
    {
        projectWith(path(), {chatFile(m_scratch, "three.xml", 1500s)});
        Driver app({path()});
        app.waitForAnalysis();
        app.press({Qt::Key_Down, Qt::Key_Y});
        app.window.modelCommands().adapt->trigger();
        app.waitForAnalysis();
        QVERIFY(!app.session().analysis()->driftTests.empty());
        QVERIFY(listOf(app, u"Moments"_s).model()->index(0, 0).data().toString().contains(u"kept"));
    }
};

QTEST_MAIN(TestModels)
#include "test_models.moc"
