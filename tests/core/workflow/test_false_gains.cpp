// Ways in which a model could look better than it is, or find what is not there. All chats are synthetic.

#include "tests/support/studies.h"
#include "workflow/duplicate_broadcasts.h"
#include "workflow/label_news.h"
#include "workflow/model_record.h"
#include "workflow/scan.h"
#include "workflow/train.h"

#include <format>
#include <random>

using namespace uproar;

namespace {

/// Returns 20 minutes of chat whose words change every minute, so that a model can memorise any minute.
std::vector<Comment> createMemorableChat(unsigned seed)
{
    std::vector<Comment> comments = syntheticChat({1200s, 1.5, {}, seed});
    for (std::mt19937 random(seed); Comment& comment : comments)
        comment.text = std::format("topic{}x{} w{}", seed, secondOf(comment.time) / 20, random() % 100'000);
    return comments;
}

void addRandomLabels(Project& project, const Recording& recording, unsigned seed, MediaTime shift = 0s)
{
    std::vector<Mark> marks{{newId(), recording.id, "Ann", MarkKind::watched, {shift, shift + 1190s}, {}, {}, true}};
    std::mt19937 random(seed);
    for (MediaTime block = 0s; block < 1200s; block += 200s) {
        const MediaTime start = shift + block + std::chrono::seconds(20 * (random() % 8));
        marks.push_back({newId(), recording.id, "Ann", MarkKind::anomaly, {start, start + 15s}, {}, {}, true});
    }
    must(project.edit(marks));
}

} // namespace

class TestFalseGains : public QObject {
    Q_OBJECT

    std::string getProjectPath() const { return m_scratch.path(std::string(QTest::currentTestFunction()) + ".uproar"); }

    Additions addChat(const std::string& name, std::span<const Comment> comments) const
    {
        must(writeBilibiliXml(m_scratch.path(name + ".xml"), comments));
        return must(addRecordings(getProjectPath(), pairByName({m_scratch.path(name + ".xml")}), {}));
    }

    Scratch m_scratch;

private Q_SLOTS:
    void copiesAreRecognisedOnAdding()
    {
        for (const bool hasFewTexts : {false, true}) {
            const std::string prefix = hasFewTexts ? "few " : "many ";
            const auto createChat = [&](unsigned seed) {
                return hasFewTexts ? syntheticChat({1200s, 2, {}, seed}) : createMemorableChat(seed);
            };
            QVERIFY(addChat(prefix + "original", createChat(1)).warnings.empty());
            QVERIFY(addChat(prefix + "unrelated", createChat(2)).warnings.empty());
            Chat copy{.comments = createChat(1)};
            std::erase_if(copy.comments, [index = 0](const Comment& comment) mutable {
                return ++index % 40 == 0 || comment.time < 400s;
            });
            copy.shift(-400s);
            for (Comment& comment : copy.comments)
                comment = {std::chrono::floor<std::chrono::seconds>(comment.time), comment.text,
                           "renamed" + comment.sender};
            const std::vector<Message> warnings = addChat(prefix + "copy", copy.comments).warnings;
            QCOMPARE(warnings.size(), 1U);
            QVERIFY(warnings[0].text().contains("same comments as \"" + prefix + "original\""));
        }
        std::filesystem::remove_all(getProjectPath() + "-cache");
        const Project project = must(Project::open(getProjectPath()));
        const std::vector<ChatMatch> matches = must(findDuplicateBroadcasts(project, must(project.recordings())));
        QCOMPARE(matches.size(), 2U);
        QCOMPARE_LE(std::chrono::abs(std::chrono::abs(matches[0].offset) - 400s), 1s);
    }

    void randomLabelsOnCopiesActivateNoModel()
    {
        for (unsigned seed = 1; seed <= 4; ++seed) {
            Chat chat{.comments = createMemorableChat(seed)};
            const Recording original = addChat(std::format("game{}", seed), chat.comments).recordings.at(0);
            chat.shift(100s);
            const Recording copy = addChat(std::format("game{} again", seed), chat.comments).recordings.at(0);
            Project project = must(Project::open(getProjectPath()));
            addRandomLabels(project, original, seed);
            addRandomLabels(project, copy, seed, 100s);
        }
        Workspace workspace = must(Workspace::open(getProjectPath()));
        const Trained trained = must(train(workspace, {}, {}));
        const Trial trial = ModelRecord::of(trained.version).trial;
        QVERIFY(!trained.version.isActive);
        QCOMPARE(trial.recordings, 4);
        QCOMPARE_LT(trial.after, 0.2);
    }

    void copyOfAPinnedRecordingIsNotTrainedOn()
    {
        Project project = addTaughtRecordings(m_scratch, getProjectPath(), 1, 2);
        const Recording pinned = must(project.recordings()).at(0);
        must(project.setRole(pinned.id, {.isPinned = true}));
        const Recording copy
            = addChat("pinned again", std::span<const Comment>(must(project.chat(pinned)).comments).subspan(3))
                  .recordings.at(0);
        addRandomLabels(project, copy, 1);
        Workspace workspace = must(Workspace::open(getProjectPath()));
        QCOMPARE(must(train(workspace, {}, {})).version.recordings.size(), 1U);
    }

    void recordingsWithEmptyChatsAreLearnedSeparately()
    {
        for (const int seconds : {70, 80}) {
            const std::string name = std::format("silent{}", seconds);
            projectWith(
                getProjectPath(),
                {m_scratch.numberedClip(name + ".mp4", seconds, u"8"_s), m_scratch.write(name + ".xml", "<i></i>")});
        }
        Workspace workspace = must(Workspace::open(getProjectPath()));
        QCOMPARE(must(train(workspace, {.untested = true}, {})).version.recordings.size(), 2U);
        QCOMPARE(must(labelNewsIn(workspace.project)).recordings, 0);
    }

    void trainedModelFindsNoMomentsInNoise()
    {
        addTaughtRecordings(m_scratch, getProjectPath(), 1, 3);
        Workspace workspace = must(Workspace::open(getProjectPath()));
        QVERIFY(must(train(workspace, {}, {})).version.isActive);
        for (const double rate : {0.03, 0.1, 1.0}) {
            must(writeBilibiliXml(m_scratch.path("noise.xml"), syntheticChat({4h, rate, {}, 7})));
            const Analysis analysis = must(scan({{}, m_scratch.path("noise.xml"), getProjectPath()}, {}));
            QCOMPARE_LE(analysis.moments.size(), 1U);
            QCOMPARE(analysis.candidates.size(), 5U);
        }
    }
};

QTEST_GUILESS_MAIN(TestFalseGains)
#include "test_false_gains.moc"
