#include "tests/support/support.h"
#include "workflow/add.h"
#include "workflow/analysis_bytes.h"
#include "workflow/analyze.h"
#include "workflow/chat_search.h"
#include "workflow/label_choice.h"
#include "workflow/library.h"
#include "workflow/moment_export.h"
#include "workflow/side_lanes.h"
#include "workflow/syncing.h"
#include "workflow/synthetic_chat.h"

#include <SQLiteCpp/Database.h>

#include <random>

using namespace uproar;

class TestLibrary : public QObject {
    Q_OBJECT

    [[nodiscard]] std::string path() const { return m_scratch->path("p.uproar"); }

    Recording add(const std::string& file, const std::string& project = {})
    {
        return must(addRecordings(project.empty() ? path() : project, pairByName({file}), {})).recordings.at(0);
    }

    std::string chatFile(const std::string& name, const std::vector<Comment>& comments)
    {
        must(writeBilibiliXml(m_scratch->path(name), comments));
        return m_scratch->path(name);
    }

    static Moment momentAt(std::chrono::seconds start) { return {{start, start + 10s}, {start + 15s, start + 25s}, 4}; }

    static Verdict verdictOn(const Recording& recording, std::chrono::seconds start, Decision decision)
    {
        return {newId(), recording.id, "Ann", decision, momentAt(start)};
    }

    std::optional<Scratch> m_scratch;

private Q_SLOTS:
    void init()
    {
        m_scratch.emplace();
        qputenv("XDG_DATA_HOME", m_scratch->path("data").c_str());
    }

    void verdictsFindTheirMomentsAfterTheyHaveMovedAndNoneIsLost()
    {
        std::mt19937 random(8);
        for (int round = 0; round < 200; ++round) {
            std::vector<Verdict> verdicts;
            std::vector<Moment> moments;
            for (int index = 0; index < 12; ++index) {
                const std::chrono::seconds start(100 * (index + 1));
                verdicts.push_back({std::to_string(index), "r", "Ann", Decision::kept, momentAt(start)});
                if (random() % 4 != 0)
                    moments.push_back(momentAt(start + std::chrono::seconds(random() % 9) - 4s));
            }
            std::ranges::shuffle(moments, random);
            const std::vector<ReviewItem> items = reviewOf("r", moments, verdicts);
            QCOMPARE(items.size(), verdicts.size());
            for (const ReviewItem& item : items) {
                QCOMPARE(item.moment.span, verdicts.at(std::stoul(item.id)).moment.span);
                QVERIFY(item.rank == 0 || moments[item.rank - 1].span.overlaps(item.moment.span));
            }
        }
    }

    void candidatesFollowTheMomentsAndKeepTheirVerdicts()
    {
        Moment candidate = momentAt(300s);
        candidate.score = 0;
        candidate.reason = {message("a slight rise")};
        const std::vector<Verdict> verdicts{{"1", "r", "Ann", Decision::kept, candidate},
                                            {"2", "r", "Ann", Decision::kept, momentAt(500s)}};
        const std::vector<ReviewItem> items
            = reviewOf("r", std::array{momentAt(100s)}, verdicts, std::array{candidate, momentAt(400s)});
        QCOMPARE(items.size(), 4U);
        QCOMPARE(items[0].rank, 1);
        QCOMPARE(items[1].id, "2");
        QVERIFY(items[2].isCandidate);
        QCOMPARE(items[2].id, "1");
        QVERIFY(items[3].isUndecidedCandidate());
    }

    void onlyDecidedCandidatesAreExported()
    {
        const Recording recording = add(chatFile("a.xml", syntheticChat({600s})));
        Workspace workspace = must(Workspace::open(path()));
        Analysis analysis = must(analyze(workspace, recording, {}));
        analysis.moments = {momentAt(100s)};
        analysis.candidates = {momentAt(300s), momentAt(400s)};
        must(workspace.cache.write(must(analysisKeyOf(workspace.project, recording)), bytesOf(analysis)));
        const auto countExported = [&](MomentRequest::Choice choice) {
            const MomentRequest request{.format = MomentFormat::moments,
                                        .output = m_scratch->path("out.csv"),
                                        .recordings = {recording.id},
                                        .choice = choice,
                                        .overwrites = true};
            return must(exportMoments(workspace, request, {})).moments;
        };
        Verdict verdict = verdictOn(recording, 300s, Decision::open);
        verdict.tags = "maybe";
        must(workspace.project.save(verdict));
        QCOMPARE(countExported(MomentRequest::Choice::usual), 1);
        QCOMPARE(countExported(MomentRequest::Choice::all), 1);
        verdict.decision = Decision::kept;
        must(workspace.project.save(verdict));
        QCOMPARE(countExported(MomentRequest::Choice::best), 2);
    }

    void keepingAndRejectingTrainButSkippingDoesNot()
    {
        const Recording recording = add(chatFile("a.xml", syntheticChat({600s})));
        Project project = must(Project::open(path()));
        for (const Decision decision : {Decision::open, Decision::kept, Decision::skipped, Decision::rejected})
            must(project.save(verdictOn(recording, 100s * (1 + std::to_underlying(decision)), decision)));
        const std::vector<Mark> marks = must(chooseLabels(project, {})).marks;
        QCOMPARE(marks.size(), 2U);
        QVERIFY(marks[0].kind == MarkKind::anomaly && marks[0].span == TimeSpan(200s, 210s));
        QVERIFY(marks[1].kind == MarkKind::watched && marks[1].span == TimeSpan(400s, 410s));
        QVERIFY(groundTruthIn(marks).empty());
    }

    void verdictsMoveWithTheChat()
    {
        const Recording recording = add(chatFile("a.xml", syntheticChat({600s})));
        Project project = must(Project::open(path()));
        must(project.save(verdictOn(recording, 100s, Decision::rejected)));
        must(setSync(project, recording, {-40s}));
        const std::vector<ReviewItem> items
            = reviewOf(recording.id, std::array{momentAt(60s)}, must(project.verdicts()));
        QVERIFY(items.size() == 1 && items[0].decision == Decision::rejected && items[0].moment.span.begin == 60s);
    }

    void anAnalystsWorkIsMergedAndOutlivesRemoval()
    {
        const std::string file = chatFile("a.xml", syntheticChat({600s}));
        const Recording recording = add(file);
        Project project = must(Project::open(path()));
        must(project.save(verdictOn(recording, 100s, Decision::kept)));
        must(project.setSeries(recording.id, {"orders", {{5, 2.5}}}));
        must(project.setMutes(Mutes::of({"spam"}, {})));

        const Recording twin = add(file, m_scratch->path("other.uproar"));
        Project other = must(Project::open(m_scratch->path("other.uproar")));
        must(other.merge(project, {}));
        QCOMPARE(must(other.verdicts(twin.id)).at(0).decision, Decision::kept);
        QCOMPARE(must(other.seriesOf(twin.id)), must(project.seriesOf(recording.id)));
        QCOMPARE(must(other.mutes()).words.at(0), "spam");

        must(project.setShelf(recording, Shelf::removed));
        QVERIFY(must(project.recordings()).empty() && !must(project.hasChat(recording.chat.fingerprint)));
        QVERIFY(must(chooseLabels(project, {})).marks.empty());
        const Recording again = add(file);
        QCOMPARE(must(project.verdicts(again.id)).size(), 1U);
        QVERIFY(!must(project.chat(again)).comments.empty());

        must(project.edit(std::array{Mark{newId(), again.id, "Bo", MarkKind::anomaly, {1s, 2s}}}));
        QVERIFY(errorOf(project.setShelf(again, Shelf::removed)).contains("Archive it instead"));
    }

    void mutedWordsAndSendersLeaveTheChatAndTheDetector()
    {
        std::vector<Comment> comments = syntheticChat({900s, 2, {{200s, Mood::laughter, 6}}});
        for (int index = 0; index < 400; ++index)
            comments.push_back({600s + (index * 40ms), index % 2 == 0 ? "参与 ＧＩＦＴ 活动" : "hi",
                                index % 2 == 0 ? std::to_string(index) : "Bot"});
        comments.push_back({700s, "gifted", "Ida"});
        add(chatFile("a.xml", comments));
        Workspace workspace = must(Workspace::open(path()));
        const auto flagsTheSpam = [&] {
            const Analysis analysis = must(analyze(workspace, must(workspace.project.recordings()).at(0), {}));
            return std::ranges::any_of(analysis.moments,
                                       [](const Moment& moment) { return moment.eruption.overlaps({600s, 616s}); });
        };
        QVERIFY(flagsTheSpam());
        must(workspace.project.setMutes(Mutes::of({"gift"}, {"bot"})));
        QCOMPARE(must(workspace.project.chat(must(workspace.project.recordings()).at(0))).comments.size(),
                 comments.size() - 400);
        QVERIFY(!flagsTheSpam());
        must(workspace.project.setMutes({}));
        QVERIFY(flagsTheSpam());
    }

    void searchingFindsWhatQtFinds()
    {
        std::mt19937 random(8);
        const auto textOf = [&](unsigned most) {
            const QString letters = u"口红包aAb%_*'"_s;
            QString text;
            for (auto count = 1 + (random() % most); count > 0; --count)
                text += letters[static_cast<qsizetype>(random() % 10)];
            return text;
        };
        std::vector<Comment> comments(2000);
        for (int index = 0; Comment& comment : comments)
            comment = {100ms * index++, textOf(8).toStdString()};
        const Recording recording = add(chatFile("a.xml", comments));
        const Workspace workspace = must(Workspace::open(path()));
        for (int round = 0; round < 100; ++round) { // all but the first read the cache
            const QStringList terms{textOf(3), textOf(4)};
            std::vector<int> expected;
            for (int index = 0; index < std::ssize(comments); ++index) {
                const QString text = QString::fromStdString(comments[index].text);
                if (text.contains(terms[0], Qt::CaseInsensitive) || text.contains(terms[1], Qt::CaseInsensitive))
                    expected.push_back(index);
            }
            QCOMPARE(must(ChatIndex::of(workspace, recording)).find(terms.join(u'|').toStdString()).comments, expected);
        }
    }

    void aTimedTableBecomesALane_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::newRow("offsets") << "time,orders\n5,2\n5.5,1\n70,1200.5\n"_ba;
        QTest::newRow("a title, semicolons and prices")
            << "Shop\n\nTime;Amount\r\n0:05;2,00 €\r\n\r\n0:05;1,00 €\r\n1:10;1.200,50 €\r\n"_ba;
        QTest::newRow("wide digits and an exponent") << "time,orders\n5,３\n70,1.2005E+03\n"_ba;
        QTest::newRow("dates")
            << "订单号,下单时间,金额\n7,2024/1/5 20:00:05,¥3\n8,2024/1/5 20:01:10,¥1200.50\n9,2024/1/9 20:00:00,¥9\n"_ba;
    }

    void aTimedTableBecomesALane()
    {
        const QFETCH(QByteArray, table);
        const Recording recording = add(chatFile("录制-1-20240105-200000-000-show.xml", syntheticChat({600s})));
        Project project = must(Project::open(path()));
        must(importSeries(project, {m_scratch->write("orders.csv", table)}));
        QCOMPARE(must(project.seriesOf(recording.id)).at(0), (Series{"orders", {{5, 3}, {70, 1200.5}}}));
        const Airing airing = must(airingsOf(project, {&recording, 1})).at(recording.id);
        QVERIFY((LibraryFilter{.from = {2024, 1, 5}, .to = {2024, 1, 5}}.admits(recording, airing)));
        QVERIFY(!(LibraryFilter{.from = {2024, 1, 6}}.admits(recording, airing))
                && !LibraryFilter{"other"}.admits(recording, airing));
    }

    void loudnessAndSentimentFollowTheirSources()
    {
        // A sine of amplitude 1/8 has a level of -21.1 dB, and a tenth of it -41.1 dB.
        const Recording recording
            = add(m_scratch->numberedClip("a.mp4", 6, u"25"_s, u"-af volume=0.1:enable='gte(t,3)'"_s));
        const Curve levels = must(loudnessOf(recording.video, Cache::ofProject(path()), {})).values;
        QCOMPARE_LT(std::abs((60 * levels.at(1)) - 60 + 21.1), 1);
        QCOMPARE_LT(std::abs((60 * levels.at(4)) - 60 + 41.1), 1);
        Chat chat;
        for (int second = 0; second < 100; ++second)
            chat.comments.push_back(
                {std::chrono::seconds(second), second < 50 ? "wonderful, I love it" : "terrible and awful"});
        const Curve mood = sentimentOf(chat, 100, {}).values;
        QVERIFY(mood[25] > 0.2 && mood[75] < -0.2);
    }

    void theCacheDropsLargeAndUnusedEntriesFirst()
    {
        const Cache cache = Cache::ofProject(path());
        for (int age = 5; const char* key : {"analysis-1", "used", "unused", "newer"}) {
            must(cache.write(key, std::string(age == 5 ? 1000 : 500'000, 'x')));
            QFile file(QString::fromStdString(cache.pathOf(key)));
            QVERIFY(file.open(QIODevice::ReadOnly)
                    && file.setFileTime(QDateTime::currentDateTime().addDays(-age--), QFile::FileModificationTime));
        }
        QVERIFY(cache.read("used"));
        QCOMPARE_LT(cache.trim(1'100'000, 0s), 1'100'000);
        QVERIFY(cache.contains("analysis-1") && cache.contains("used") && !cache.contains("unused")
                && cache.contains("newer"));
        cache.trim(0, 10min);
        QVERIFY(cache.contains("used") && !cache.contains("analysis-1"));
    }

    void verdictsOfFormatFiveAreKept()
    {
        m_scratch->write("p.uproar", contentsOf(UPROAR_TESTS "/core/store/format-5.sqlite"));
        SQLite::Database(path(), SQLite::OPEN_READWRITE)
            .exec("CREATE TEMP TABLE old AS SELECT * FROM mark_revisions LIMIT 1; UPDATE old SET id = 'old', deleted = "
                  "0, blind = 0, "
                  "kind = 'anomaly', start_time = 20000000, end_time = 30000000; INSERT INTO mark_revisions SELECT * "
                  "FROM old");
        Project project = must(Project::open(path()));
        Verdict verdict = must(project.verdicts()).at(0);
        QVERIFY(verdict.decision == Decision::kept && verdict.moment.span == TimeSpan(20s, 30s));
        const auto taught
            = [&] { return std::ranges::count(must(chooseLabels(project, {})).marks, verdict.id, &Mark::id); };
        QCOMPARE(taught(), 1);
        verdict.decision = Decision::skipped;
        must(project.save(verdict));
        QCOMPARE(taught(), 0);
    }

    /// format-6.sqlite must never be edited.
    void aProjectOfFormatSixOpensWhole()
    {
        const Project project
            = must(Project::open(m_scratch->write("p.uproar", contentsOf(UPROAR_TESTS "/core/store/format-6.sqlite"))));
        const Recording recording = must(project.recordings()).at(0);
        QCOMPARE(recording.shelf, Shelf::archived);
        QCOMPARE(recording.mutes, Mutes::of({"抽奖"}, {"bot"}));
        const Verdict verdict = must(project.verdicts(recording.id)).at(0);
        QVERIFY(verdict.decision == Decision::kept && verdict.tags == "tea" && verdict.note == "水开了");
        QCOMPARE(must(project.seriesOf(recording.id)).at(0), (Series{"orders", {{5, 2.5}}}));
        QCOMPARE(followedTerms(project), std::vector<std::string>{"kettle"});
    }
};

QTEST_GUILESS_MAIN(TestLibrary)
#include "test_library.moc"
