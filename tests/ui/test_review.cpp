#include "render/bullet_layout.h"
#include "tests/ui/driver.h"
#include "ui/player/chat_panel.h"
#include "ui/review/moment_panel.h"
#include "ui/shell/card_list.h"
#include "ui/timeline/hover_preview.h"
#include "ui/timeline/timeline.h"
#include "workflow/model_record.h"
#include "workflow/synthetic_chat.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>
#include <QToolTip>

using namespace uproar;

class TestReview : public QObject {
    Q_OBJECT

    [[nodiscard]] std::string path() const
    {
        return m_scratch.path(std::string(QTest::currentTestFunction()) + ".uproar");
    }

    /// Synthetic, with a reaction every three minutes.
    std::string chatFile(const std::string& name, int moments, const std::string& extra = "买口红了")
    {
        ChatRecipe recipe{180s * (moments + 1), 2, {}, static_cast<unsigned>(moments)};
        for (int index = 1; index <= moments; ++index)
            recipe.cues.push_back({180s * index, Mood::laughter, 7.0 + (index % 5)});
        std::vector<Comment> comments = syntheticChat(recipe);
        for (int index = 0; index < moments; ++index)
            comments.push_back({20s * (index + 1), extra, "Ida"});
        must(writeBilibiliXml(m_scratch.path(name), comments));
        return m_scratch.path(name);
    }

    std::vector<std::string> projectOf(const std::vector<std::string>& files)
    {
        must(addRecordings(path(), pairByName(files), {}));
        return {path()};
    }

    /// Through a connection of its own, so only what has been committed. Newest first.
    [[nodiscard]] std::vector<Verdict> stored() const { return must(must(Project::open(path())).verdicts()); }

    static QStringList cards(Driver& app, const QString& list)
    {
        QStringList texts;
        for (const CardList* view : app.window.findChildren<CardList*>()) {
            for (int row = 0; view->accessibleName() == list && row < view->model()->rowCount(); ++row)
                texts << view->model()->index(row, 0).data().toString();
        }
        return texts;
    }

    static void type(Driver& app, const QString& text)
    {
        Driver::dialog().findChild<QLineEdit*>()->setText(text);
        app.confirm();
    }

    static CardList& findMomentList(Driver& app)
    {
        const QList<CardList*> lists = app.window.findChildren<CardList*>();
        return **std::ranges::find(lists, u"Moments"_s, &QWidget::accessibleName);
    }

    static QPoint getCardCentre(Driver& app, int row)
    {
        const CardList& list = findMomentList(app);
        return list.visualRect(list.model()->index(row, 0)).center();
    }

    static void clickButton(Driver& app, const QString& text)
    {
        const QList<QAbstractButton*> buttons = app.part<MomentPanel>().findChildren<QAbstractButton*>();
        QTest::mouseClick(*std::ranges::find(buttons, text, &QWidget::accessibleName), Qt::LeftButton);
        app.settle();
    }

    /// Waits for the analysis, and replaces its weak candidates, which depend on the noise in the chat.
    static void setCandidates(Driver& app, std::vector<Moment> candidates)
    {
        app.waitForAnalysis();
        Analysis analysis = *app.session().analysis();
        analysis.candidates = std::move(candidates);
        app.session().setAnalysis(std::move(analysis));
    }

    static Moment makeCandidate(std::chrono::seconds start)
    {
        return {
            {start, start + 10s}, {start + 15s, start + 25s}, 1, MomentKind::reaction, {toArgument("a slight rise")}};
    }

    /// Returns the timeline's tool tip at `time` in its row `row`.
    static QString getToolTip(Driver& app, MediaTime time, QRect TimelineRows::* row)
    {
        auto& timeline = app.part<Timeline>();
        const QPoint point(timeline.pointInLane(0, time).x(),
                           (TimelineRows(timeline.content(), timeline.width()).*row).center().y());
        QToolTip::hideText();
        Driver::waitFor([] { return !QToolTip::isVisible(); });
        QHelpEvent event(QEvent::ToolTip, point, timeline.mapToGlobal(point));
        QCoreApplication::sendEvent(&timeline, &event);
        return QToolTip::isVisible() ? QToolTip::text() : QString();
    }

    static void waitForQueue(Driver& app)
    {
        Driver::waitFor([&] {
            return app.window.desk().library.isCurrent()
                && std::ranges::all_of(app.session().recordings(), [&](const Recording& recording) {
                       return app.window.desk().library.entryOf(recording.id).isPrepared;
                   });
        });
    }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { isolateUser(m_scratch); }

    void momentsAreJudgedTrimmedAndNotedByKeyboard()
    {
        Driver app(projectOf({chatFile("long.xml", 28)}));
        setCandidates(app, {});
        const Review& review = app.window.desk().review;
        const std::vector<Moment> moments = app.session().analysis()->moments;
        QCOMPARE(cards(app, u"Moments"_s).size(), 20);
        QVERIFY(cards(app, u"Moments"_s).first().contains(u"its usual rate"));
        const QSignalSpy rescored(&app.session(), &Session::analysisChanged);
        app.press(Qt::Key_BracketRight);
        QVERIFY(cards(app, u"Moments"_s).size() == 25 && rescored.isEmpty());

        app.press(Qt::Key_Down);
        QVERIFY(app.player().isPlaying()
                && TimeSpan(moments[0].span.begin - 3s, moments[0].span.begin).contains(app.player().now()));
        app.press(Qt::Key_K);
        app.seek(moments[0].span.begin - 1500ms);
        app.press({Qt::Key_I, Qt::Key_Right, Qt::Key_O, Qt::Key_T});
        type(app, u"口红，ad; ad"_s);
        app.press(Qt::Key_N);
        type(app, u"<b>sold out</b>"_s);
        app.press(Qt::Key_Y);
        const Verdict kept = stored().at(0);
        QVERIFY(kept.decision == Decision::kept && kept.tags == "口红, ad" && kept.note == "<b>sold out</b>");
        QCOMPARE(kept.moment.span, TimeSpan(moments[0].span.begin - 1500ms, moments[0].span.begin + 3540ms));

        app.press({Qt::Key_S, Qt::Key_X});
        QCOMPARE(review.current(), 3);
        QVERIFY(review.shown()[1].decision == Decision::skipped && review.shown()[2].decision == Decision::rejected);
        app.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(review.current() == 2 && stored().at(0).isBlank());
        app.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(stored().at(0).decision, Decision::rejected);

        app.press({Qt::Key_Down, Qt::Key_Y, Qt::Key_K, Qt::Key_N}); // during the next one's lead-in
        type(app, u"highlighted"_s);
        QCOMPARE(review.current(), 4);
        QCOMPARE(review.shown()[4].note, "highlighted");
        app.press({Qt::Key_Up, Qt::Key_Delete, Qt::Key_K, Qt::Key_Right, Qt::Key_Escape, Qt::Key_I, Qt::Key_Right,
                   Qt::Key_O});
        QVERIFY(review.shown()[3].isBlank() && review.shown().back().isOwn());
        app.press(Qt::Key_Delete);

        app.seek(30s);
        app.press({Qt::Key_I, Qt::Key_Right, Qt::Key_O, Qt::Key_Z});
        QVERIFY(review.shown().front().decision == Decision::kept && review.shown().front().moment.span.begin == 30s);
        while (review.filter().decision != Decision::kept)
            app.press(Qt::Key_C);
        QCOMPARE(cards(app, u"Moments"_s).size(), 2);
    }

    void aVerdictGoesToTheHighlightedCard()
    {
        Driver app(projectOf({chatFile("three.xml", 3)}));
        app.window.resize(1400, 1000);
        setCandidates(app, {});
        const Review& review = app.window.desk().review;
        CardList& list = findMomentList(app);
        const auto expectKeepGoesToRow = [&](int row) {
            QCOMPARE(list.selectionModel()->selectedIndexes().value(0).row(), row);
            clickButton(app, u"Keep"_s);
            QCOMPARE(stored().at(0).moment.span, review.shown()[row].moment.span);
            app.press(Qt::Key_Delete);
        };
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, getCardCentre(app, 0));
        app.press(Qt::Key_K);
        QTest::mouseClick(list.viewport(), Qt::MiddleButton, {}, getCardCentre(app, 1));
        expectKeepGoesToRow(0);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, Qt::ControlModifier, getCardCentre(app, 0));
        expectKeepGoesToRow(0);
        QTest::mousePress(list.viewport(), Qt::LeftButton, {}, getCardCentre(app, 1));
        QTest::mouseMove(list.viewport(), getCardCentre(app, 0));
        QTest::mouseRelease(list.viewport(), Qt::LeftButton, {}, getCardCentre(app, 0));
        expectKeepGoesToRow(1);

        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, getCardCentre(app, 2), {});
        QCoreApplication::sendEvent(list.viewport(), &rightClick);
        QVERIFY(QApplication::activePopupWidget() != nullptr);
        QApplication::activePopupWidget()->close();
        app.returnToWindow();
        expectKeepGoesToRow(2);

        QKeyEvent home(QEvent::KeyPress, Qt::Key_Home, Qt::ControlModifier);
        QCoreApplication::sendEvent(&list, &home);
        expectKeepGoesToRow(0);
    }

    void aMomentKeptByMouseStaysHighlightedForItsTag()
    {
        Driver app(projectOf({chatFile("three.xml", 3)}));
        setCandidates(app, {});
        Review& review = app.window.desk().review;
        review.setFilter({.decision = Decision::open});
        clickButton(app, u"Play the next unreviewed"_s);
        clickButton(app, u"Keep"_s);
        clickButton(app, u"Tag…"_s);
        type(app, u"ad"_s);
        QCOMPARE(stored().size(), 1U);
        QCOMPARE(stored().at(0).decision, Decision::kept);
        QCOMPARE(stored().at(0).tags, "ad");
        clickButton(app, u"Play the next unreviewed"_s);
        QCOMPARE(review.shown().size(), 2U);
        QCOMPARE(review.shown().at(review.current()).rank, 2);
    }

    void aMarkedMomentUsesTheActiveModelsChatDelay()
    {
        const std::vector project = projectOf({chatFile("two.xml", 2)});
        Driver app(project);
        setCandidates(app, {});
        // Only its record is read here.
        Project other = must(Project::open(path()));
        must(other.activate(
            must(other.add(ModelVersion{.record = ModelRecord{.delaySeconds = 40}.text()}, {"{}", {0}})).number));
        app.session().refresh();
        app.seek(30s);
        app.press({Qt::Key_I, Qt::Key_Right, Qt::Key_O});
        QCOMPARE(stored().at(0).moment.eruption.end, stored().at(0).moment.span.end + 40s);
    }

    void candidatesAreMarkedAsWeakAndCanBeKept()
    {
        Driver app(projectOf({chatFile("one.xml", 1)}));
        setCandidates(app, {makeCandidate(60s)});
        const Review& review = app.window.desk().review;
        QVERIFY(!cards(app, u"Moments"_s).at(0).contains(u"weak"));
        QVERIFY(cards(app, u"Moments"_s).at(1).contains(u"weak"));
        QVERIFY(getToolTip(app, 65s, &TimelineRows::score).contains(u"weak candidate"));
        app.press({Qt::Key_Down, Qt::Key_S});
        QCOMPARE(review.current(), 0);
        app.press({Qt::Key_Down, Qt::Key_Y});
        QCOMPARE(stored().at(0).moment.span.begin, 60s);
        QVERIFY(cards(app, u"Moments"_s).at(1).contains(u"weak · ✓ kept"));

        const auto isHintShown = [&] {
            return std::ranges::any_of(app.part<MomentPanel>().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text().startsWith(u"No significant moment");
            });
        };
        QVERIFY(!isHintShown());
        app.session().setAnalysis({.candidates = {makeCandidate(60s)}, .isComplete = true});
        QVERIFY(isHintShown());
    }

    void excludedSpansAreExplainedExceptToABlindAssessor()
    {
        Driver app(projectOf({chatFile("one.xml", 1)}));
        app.waitForAnalysis();
        Analysis analysis = *app.session().analysis();
        analysis.excludedSpans = {{{60s, 68s}, Exclusion::replayed, 279}};
        app.session().setAnalysis(analysis);
        const QString toolTip = getToolTip(app, 64s, &TimelineRows::rate);
        QVERIFY2(toolTip.contains(u"279 comments were left out of the scores (a backlog"), qPrintable(toolTip));
        QCOMPARE(getToolTip(app, 100s, &TimelineRows::rate), QString());
        app.press(Qt::Key_2, Qt::ControlModifier);
        app.session().setAnalysis(analysis);
        QVERIFY(app.part<Timeline>().content().isBlind);
        QCOMPARE(getToolTip(app, 64s, &TimelineRows::rate), QString());
    }

    void aModeratedCommentIsListedWithItsReasonAndDoesNotFly()
    {
        Driver app(projectOf({chatFile("one.xml", 1)}));
        Chat chat{.comments = {{1s, "hello", "Ida"}, {2s, "spam", "Bot"}, {3s, "spam", "Bot", white, Placement::top}}};
        chat.comments[1].exclusion = chat.comments[2].exclusion = Exclusion::moderated;
        app.part<ChatPanel>().setChat(std::make_shared<Chat>(chat));
        const QAbstractItemModel& model = *app.part<ChatPanel>().findChild<QTableView*>()->model();
        QCOMPARE(model.rowCount(), 3);
        QVERIFY(!model.index(0, 2).data(Qt::ToolTipRole).toString().contains(u"moderator"));
        QVERIFY(model.index(1, 2).data(Qt::ToolTipRole).toString().contains(u"removed by a moderator"));
        QCOMPARE(BulletLayout(chat.comments, {800, 20, 9, 400}, [](const Comment&) { return 50.0F; }).at(4s).size(),
                 1U);
    }

    void untickingALaneHidesItAndDeletingAsksFirst()
    {
        Driver app(projectOf({chatFile("one.xml", 1)}));
        const std::string id = app.session().recording().id;
        must(app.session().project()->setSeries(id, {"GMV", {{5, 2.5}}}));
        app.session().refresh();
        const auto isShown
            = [&] { return std::ranges::contains(app.part<Timeline>().content().sideLanes, "GMV", &Lane::name); };
        const auto countTables = [&] { return must(app.session().project()->seriesOf(id)).size(); };
        for (const Qt::CheckState state : {Qt::Unchecked, Qt::Checked}) {
            app.press(Qt::Key_K, Qt::ControlModifier);
            QListWidgetItem* item = Driver::dialog().findChild<QListWidget*>()->item(2);
            QVERIFY(item->checkState() != state);
            item->setCheckState(state);
            app.confirm();
            QCOMPARE(isShown(), state == Qt::Checked);
            QCOMPARE(countTables(), 1U);
        }
        app.press(Qt::Key_K, Qt::ControlModifier);
        Driver::dialog().findChild<QListWidget*>()->setCurrentRow(2);
        auto* deleteButton = Driver::dialog().findChild<QPushButton*>(u"deleteLane"_s);
        deleteButton->click();
        app.confirm(); // Cancel is the default
        QCOMPARE(countTables(), 1U);
        deleteButton->click();
        app.answer(QMessageBox::YesRole);
        QCOMPARE(countTables(), 0U);
        QVERIFY(!isShown());
    }

    void onlyAnExportThatIsWrittenEndsBlindness()
    {
        Driver app(projectOf({chatFile("open.xml", 1), chatFile("unseen.xml", 2)}), u"Ann"_s);
        const std::string unseen = app.session().recordings().at(1).id;
        const auto isExposed = [&] { return must(app.session().project()->isExposed(unseen, "Ann")); };
        const MomentRequest request{
            .format = MomentFormat::moments, .output = m_scratch.write("taken.csv", "mine"), .recordings = {unseen}};
        app.window.desk().files.write(path(), request);
        app.answer(QMessageBox::RejectRole);
        QVERIFY(!isExposed());
        app.window.desk().files.write(path(), request);
        app.answer(QMessageBox::YesRole);
        Driver::waitFor([&] { return app.notices().contains(u"taken.csv"); });
        QVERIFY(isExposed());
    }

    void oneKeyPlaysAllThatWereNotTurnedDown()
    {
        Driver app(projectOf({chatFile("three.xml", 3)}));
        setCandidates(app, {makeCandidate(60s)});
        const Review& review = app.window.desk().review;
        app.press({Qt::Key_Down, Qt::Key_Down, Qt::Key_S, Qt::Key_Escape});
        app.player().setSpeed(40);
        app.press(Qt::Key_Space, Qt::ShiftModifier);
        QCOMPARE(review.current(), 0);
        Driver::waitFor([&] { return review.current() != 0; });
        QCOMPARE(review.current(), 2);
        Driver::waitFor([&] { return !app.player().isPlaying(); });
        QVERIFY(app.player().now() >= review.shown()[2].moment.eruption.end && review.current() == 2);
    }

    void theQueueGoesOnAfterARestartAndTheLibraryIsKeptInOrder()
    {
        const std::vector project
            = projectOf({chatFile("a-2024-01-05-20h00m00s.xml", 2), chatFile("b-2024-01-06-20h00m00s.xml", 4),
                         chatFile("c-2024-01-07-20h00m00s.xml", 3)});
        Driver(project).waitForAnalysis();
        Driver app(project);
        waitForQueue(app);
        QVERIFY(cards(app, u"Recordings"_s).at(1).contains(u"4 new"));
        app.press(Qt::Key_U);
        app.waitForAnalysis();
        app.press({Qt::Key_Down, Qt::Key_Y});
        Driver::waitFor([&] { return cards(app, u"Recordings"_s).at(1).contains(u"3 new"); });

        app.press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(cards(app, u"Recordings"_s).size() == 2 && app.session().recording().name.starts_with("c-"));
        app.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        type(app, u"2024-01-06"_s);
        QCOMPARE(cards(app, u"Recordings"_s).size(), 1);
        app.press(Qt::Key_Delete, Qt::ControlModifier);
        app.answer(QMessageBox::YesRole);
        QCOMPARE(app.session().recordings().size(), 2U);
        QVERIFY(QFile::exists(QString::fromStdString(m_scratch.path("c-2024-01-07-20h00m00s.xml"))));
    }

    void anAssessorIsShownNothingOfWhatTheyLabelBlind()
    {
        QSettings().setValue("assessor", u"Ann"_s);
        const std::vector project = projectOf({chatFile("a.xml", 2), chatFile("b.xml", 4)});
        Project other = must(Project::open(path()));
        must(other.edit(
            std::array{Mark{newId(), must(other.recordings()).at(1).id, "Ann", MarkKind::anomaly, {1s, 2s}}}));
        Driver app(project);
        app.press(Qt::Key_1, Qt::ControlModifier);
        if (QApplication::activeModalWidget() != nullptr)
            app.answer(QMessageBox::AcceptRole);
        waitForQueue(app);
        QVERIFY(cards(app, u"Recordings"_s).at(0).contains(u"2 new")
                && !cards(app, u"Recordings"_s).at(1).contains(u"new"));
        app.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(!cards(app, u"Recordings"_s).at(0).contains(u"new")
                && app.part<Timeline>().content().sideLanes.empty());
        QSettings().remove("assessor");
    }

    void aTermIsSearchedFollowedAndMuted()
    {
        Driver app(projectOf({chatFile("a.xml", 2), chatFile("b.xml", 4)}));
        const Search& search = app.window.desk().search;
        const std::vector<Lane>& lanes = app.part<Timeline>().content().sideLanes;
        app.press(Qt::Key_F, Qt::ControlModifier);
        qobject_cast<QLineEdit*>(QApplication::focusWidget())->setText(u"口红"_s);
        app.press(Qt::Key_Return);
        Driver::waitFor([&] { return !search.isRunning(); });
        QCOMPARE(app.player().now(), 20s);
        app.press(Qt::Key_F3);
        QCOMPARE(app.player().now(), 40s);
        QVERIFY(lanes.back().name == "“口红”" && lanes.back().values.at(40) == 1);
        QVERIFY(cards(app, u"Recordings"_s).at(1).contains(u"Mentions: 4"));

        app.press(Qt::Key_Return, Qt::ControlModifier);
        app.press({Qt::Key_Escape, Qt::Key_PageDown});
        Driver::waitFor([&] { return !search.isRunning(); });
        QVERIFY(search.term().empty() && lanes.back().values.at(80) == 1);

        const std::size_t before = app.session().chat()->comments.size();
        app.press(Qt::Key_M, Qt::ShiftModifier);
        type(app, u"口红"_s);
        Driver::waitFor([&] { return !app.session().isSyncing() && !search.isRunning(); });
        QCOMPARE(app.session().chat()->comments.size(), before - 4);
        QCOMPARE(lanes.back().values.at(80), 0);
    }

    void hoveringShowsTheFrameAndItsCommentsAsTextWithoutSeeking()
    {
        const std::vector<Comment> comments{{21s, "<img src=x>", "Ida"}, {39s, "bye", "Ida"}};
        must(writeBilibiliXml(m_scratch.path("show.xml"), comments));
        Driver app(projectOf({m_scratch.numberedClip("show.mp4", 40), m_scratch.path("show.xml")}));
        auto& timeline = app.part<Timeline>();
        const HoverPreview& preview = app.part<HoverPreview>();
        Driver::waitFor([&] { return preview.isSettled(); });
        const QSignalSpy hovered(&timeline, &Timeline::hovered);
        QTest::mouseMove(app.window.windowHandle(),
                         timeline.mapTo(&app.window, QPoint(timeline.pointInLane(0, 21500ms).x(), 80)));
        QVERIFY(preview.isVisible() && !preview.picture().isNull());
        QCOMPARE(preview.comments(), QStringList{u"<img src=x>"_s});
        Driver::waitFor([&] { return preview.isSettled(); });
        QCOMPARE(frameNumber([&](double share) {
                     return qGray(preview.picture().pixel(static_cast<int>(share * preview.picture().width()), 9));
                 }),
                 hovered.last().first().value<MediaTime>() / 40ms);
        QCOMPARE(app.player().now(), 0s);
        for (const QLabel* label : app.window.findChildren<QLabel*>())
            QVERIFY(label->textFormat() == Qt::PlainText || label->text().isEmpty());
    }

    void anExportAsksBeforeItReplacesAFile()
    {
        Driver app(projectOf({chatFile("two.xml", 2)}));
        app.waitForAnalysis();
        const std::string report = m_scratch.write("two-report.html", "mine");
        app.press({Qt::Key_Down, Qt::Key_Y, Qt::Key_E});
        QTest::keyClick(&Driver::dialog(), Qt::Key_Return);
        Driver::waitFor([] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr; });
        QCOMPARE(contentsOf(report), "mine");
        app.answer(QMessageBox::YesRole);
        Driver::waitFor([&] { return app.notices().contains(u"two-report.html: 1."); });
        QVERIFY(contentsOf(report).contains("its usual rate"));
    }
};

QTEST_MAIN(TestReview)
#include "test_review.moc"
