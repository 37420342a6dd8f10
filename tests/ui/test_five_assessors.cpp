// A study from set-up to ruling in the real window. The assessors are scripts.

#include "tests/support/studies.h"
#include "tests/ui/driver.h"
#include "ui/agreement/agreement_page.h"
#include "ui/agreement/queue_panel.h"
#include "ui/timeline/timeline.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

using namespace uproar;
using enum Qt::Key;

class TestFiveAssessors : public QObject {
    Q_OBJECT

    std::string fileOf(int person) const
    {
        return m_scratch.path("assignments/study-R" + std::to_string(person) + ".uproar");
    }

    static AgreementReport report(Driver& app)
    {
        Driver::waitFor([&] { return app.part<AgreementPage>().report().has_value(); });
        return *app.part<AgreementPage>().report();
    }

    Scratch m_scratch;
    std::string m_lead = m_scratch.path("study.uproar");

private Q_SLOTS:
    void initTestCase()
    {
        isolateUser(m_scratch);
        projectWith(m_lead, {m_scratch.numberedClip("show.mp4", 70), chatFile(m_scratch, "show.xml", 70s)});
    }

    void theLeadSetsUpAndAssigns()
    {
        Driver app({m_lead});
        app.waitForAnalysis();
        app.press(Key_3, Qt::ControlModifier);
        QVERIFY(report(app).agreement.headline.alpha.error().text().contains("at least two"));
        app.press(Key_Comma, Qt::ControlModifier);
        const QList<QLineEdit*> names = Driver::fields<QLineEdit>(u"Name"_s);
        QCOMPARE(names.size(), 5);
        for (int index = 0; index < 5; ++index)
            names[index]->setText(u"R%1"_s.arg(index + 1));
        for (QPushButton* button : Driver::dialog().findChildren<QPushButton*>()) {
            if (button->text() == u"Add a category")
                button->click();
        }
        QTest::keyClicks(Driver::fields<QLineEdit>(u"Category"_s).at(0), u"joke"_s);
        app.confirm();

        app.press(Key_G, Qt::ControlModifier);
        Driver::fields<QComboBox>(u"Work"_s).at(0)->setCurrentIndex(2);
        Driver::fields<QTableWidget>(u"Recordings"_s).at(0)->item(0, 2)->setText(u"0:00-1:00"_s);
        app.confirm();
        QVERIFY(app.notices().contains(u"5 files are ready"));
        QVERIFY(QFile::rename(QString::fromStdString(m_scratch.path("show.mp4")),
                              QString::fromStdString(m_scratch.path("assignments/sent.mp4"))));
    }

    /// Each watches at speed, and then goes back to mark. R3 gives up half way.
    void eachLabelsBlindInTheirOwnFile()
    {
        const std::array<std::vector<TimeSpan>, 5> labels{{{{10s, 20s}, {40s, 45s}},
                                                           {{12s, 20s}, {41s, 46s}},
                                                           {{10s, 18s}},
                                                           {{11s, 22s}, {40s, 44s}, {52s, 55s}},
                                                           {{9s, 19s}, {42s, 45s}}}};
        for (int person = 1; person <= 5; ++person) {
            Driver app({fileOf(person)});
            QVERIFY(!app.player().picture().isNull() && app.notices().isEmpty()); // found beside the file
            for (const Qt::Key key : {Key_1, Key_3, Key_D})
                app.press(key, Qt::ControlModifier);
            const TimelineContent& shown = app.part<Timeline>().content();
            QVERIFY(app.window.mode() == Mode::label && shown.isBlind && shown.marks.empty()
                    && shown.analysis->reIA.empty());

            // U takes up whatever a busy machine made them miss, and each pause comes by itself.
            const MediaTime goal = person == 3 ? 31s : 60s;
            app.player().setSpeed(8);
            while (app.player().now() < goal && !app.notices().contains(u"watched everything")) {
                app.press(Key_Space);
                Driver::waitFor(
                    [&] { return !app.player().isPlaying() || (person == 3 && app.player().now() >= goal); });
                app.press(Key_K);

                app.press({Key_Home, Key_U});
            }
            if (person == 3) {
                app.seek(30s);
                app.press(Key_I);
                app.seek(69s);
                app.press(Key_W);
            }
            for (const TimeSpan span : labels[person - 1]) {
                app.seek(span.begin);
                app.press(Key_I);
                app.seek(span.end);
                app.press({Key_O, Key_1});
            }
            if (person != 3) { // what ran on past the end of the assignment
                app.seek(60s);
                app.press(Key_I);
                app.seek(69s);
                app.press(Key_W);
            }
        }
    }

    void theLeadMergesAndGetsTheWorkedFigures()
    {
        QVERIFY(QFile::copy(QString::fromStdString(m_scratch.path("assignments/sent.mp4")),
                            QString::fromStdString(m_scratch.path("show.mp4"))));
        Driver app({m_lead});
        QCOMPARE(app.window.mode(), Mode::agreement);
        for (int evening = 0; evening < 2; ++evening) {
            app.drop(fileOf(4), fileOf(2), fileOf(5), fileOf(1), fileOf(3));
            app.answer(QMessageBox::YesRole);
        }
        QVERIFY(app.notices().contains(u"added: 0"));
        const AgreementReport found = report(app);
        QCOMPARE(QString::number(*found.agreement.headline.alpha, 'f', 6), u"0.696738");
        QCOMPARE(QString::number(*found.agreement.pairs.at(0).kappa, 'f', 6), u"0.813953");
        QCOMPARE(std::pair(found.progress.at(2).watched, found.progress[2].assigned),
                 std::pair(MediaTime(30s), MediaTime(60s)));
        QVERIFY(found.agreement.raters.at(5).isModel());
        QCOMPARE(storedIn(m_lead).at(0).category, "joke");
    }

    void theLeadRulesWithoutTouchingTheLabels()
    {
        Driver app({m_lead});
        const std::vector<Mark> before = storedIn(m_lead);
        app.press(Key_J, Qt::ControlModifier);
        const std::vector<Disagreement>& queue = app.part<QueuePanel>().disagreements();
        Driver::waitFor([&] { return !queue.empty(); });
        QCOMPARE(queue.at(0).span, TimeSpan(52s, 55s));
        QVERIFY(app.player().isPlaying() && app.player().loop()->contains(52s));
        const TimelineContent& shown = app.part<Timeline>().content();
        QVERIFY(shown.assessors.size() == 6 && !shown.showsDetector);

        const auto isAnomalous = [&](TimeSpan span) {
            return std::ranges::contains(*shown.consensus, Run{span, std::to_underlying(Consensus::anomaly)});
        };
        app.press(Key_Y);
        QVERIFY(isAnomalous({52s, 55s}) && app.notices().contains(u"Every disagreement"));
        app.press(Key_Delete);
        QCOMPARE(queue.at(0).ruling, Disagreement::Ruling::open);
        app.press(Key_X);
        QCOMPARE(queue.at(0).ruling, Disagreement::Ruling::normal);
        app.seek(53s);
        app.press(Key_I);
        app.seek(56s);
        app.press(Key_O);
        QVERIFY(isAnomalous({53s, 56s}));
        QCOMPARE(storedIn(m_lead), before);

        app.press(Key_J, Qt::ControlModifier);
        app.press(Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        app.confirm();
        QCOMPARE(app.session().snapshots().size(), 1U);
        QCOMPARE(QString::number(*report(app).agreement.headline.alpha, 'f', 6), u"0.696738");
    }
};

QTEST_MAIN(TestFiveAssessors)
#include "test_five_assessors.moc"
