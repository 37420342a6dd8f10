#include "store/project.h"
#include "tests/support/support.h"

#include <format>
#include <random>
#include <set>

using namespace uproar;

namespace {

Project blank()
{
    return must(Project::openCopy({}, Project::IfMissing::create));
}

Recording addShow(Project& project, const std::string& name, bool hasVideo, bool hasChat)
{
    if (hasChat)
        must(project.saveChat("chat:" + name, {"csv", {{1s, name}}}, {}));
    return must(
        project.save(Recording{.name = name,
                               .video = hasVideo ? SourceFile{name + ".mp4", "video:" + name, 100s} : SourceFile(),
                               .chat = hasChat ? SourceFile{name + ".csv", "chat:" + name, 2s} : SourceFile()}));
}

/// All that a user can see, with recordings by their files, since their ids differ from project to project.
std::multiset<std::string> contentOf(const Project& project)
{
    std::multiset<std::string> lines;
    for (const Recording& recording : must(project.recordings())) {
        const std::string files = recording.video.fingerprint + recording.chat.fingerprint;
        lines.insert(std::format("{} {} {} {}", files, recording.sync.shift,
                                 must(project.chat(recording)).comments.size(),
                                 must(project.isExposed(recording.id, "Ann"))));
        for (const Mark& mark : must(project.marks({.recording = recording.id, .withRulings = true})))
            lines.insert(std::format("{} {} {} {} {} {} {} {}", files, mark.id, mark.assessor, nameOf(mark.kind),
                                     mark.span.begin, mark.span.end, mark.category, mark.isRuling));
    }
    const Study study = must(project.study());
    for (const Category& category : study.categories)
        lines.insert(category.name + category.definition);
    for (const Assessor& assessor : study.assessors)
        lines.insert(assessor.name);
    for (const Snapshot& snapshot : must(project.snapshots()))
        lines.insert(snapshot.id + std::to_string(must(project.marksOf(snapshot)).size()));
    lines.insert(study.rule);
    return lines;
}

void editAtRandom(Project& project, std::mt19937& random)
{
    const auto any = [&](const auto& list) { return list[random() % list.size()]; };
    const std::string recording = any(must(project.recordings())).id;
    const std::vector<Mark> marks = must(project.marks({.withRulings = true}));
    const Study before = must(project.study());
    Study study = before;
    const MediaTime time(random() % 90'000'000);
    switch (marks.empty() ? 0 : random() % 10) {
    case 1:
        return must(project.edit({}, {{any(marks)}}));
    case 2:
    case 3: {
        Mark moved = any(marks);
        moved.span = {time, time + 2s};
        return must(project.edit({{moved}}));
    }
    case 4:
        study.rule = std::to_string(random());
        study.categories = {{study.categories.empty() ? "" : study.categories[0].id, "joke", "1", 0, study.rule}};
        return must(project.save(study, before));
    case 5:
        must(project.expose(recording, "Ann"));
        return must(project.setSync(recording, {time}));
    case 6:
        must(project.add(Snapshot{.name = "frozen"}, marks, {}));
        return must(
            project.edit({{{.id = newId(), .recording = recording, .span = {time, time + 1s}, .isRuling = true}}}));
    default:
        return must(project.edit({{{newId(),
                                    recording,
                                    any(std::array{"Ann", "Bo", "Cy"}),
                                    static_cast<MarkKind>(random() % 3),
                                    {time, time + 5s},
                                    "joke"}}}));
    }
}

} // namespace

class TestMerge : public QObject {
    Q_OBJECT
private Q_SLOTS:
    /// Four copies that add the same shows by themselves, whole or by halves, edit each other's marks and gossip.
    void mergingIsIdempotentAndIndependentOfOrder()
    {
        for (unsigned seed = 1; seed <= 25; ++seed) {
            std::mt19937 random(seed);
            std::vector<Project> copies;
            for (int count = 0; count < 4; ++count) {
                for (Project& copy = copies.emplace_back(blank()); const char* name : {"a", "b", "c"}) {
                    const auto parts = 1 + (random() % 3);
                    addShow(copy, name, (parts & 1U) != 0, (parts & 2U) != 0);
                }
            }
            for (int step = 0; step < 80; ++step) {
                const std::size_t one = random() % 4;
                if (random() % 10 == 0)
                    must(copies[one].merge(copies[(one + 1 + (random() % 3)) % 4], {}));
                else
                    editAtRandom(copies[one], random);
            }

            std::array order{0, 1, 2, 3};
            std::set<std::multiset<std::string>> outcomes;
            for (int count = 0; count < 4; ++count) {
                std::ranges::shuffle(order, random);
                Project whole = blank();
                for (const int index : order)
                    must(whole.merge(copies[index], {}));
                outcomes.insert(contentOf(whole));
                for (const int index : order) {
                    const Changes again = must(whole.merge(copies[index], {}));
                    QCOMPARE(again.added + again.changed + again.removed + again.recordings, 0);
                }
                outcomes.insert(contentOf(whole));
            }
            for (const int index : {1, 2, 3}) // and into one of them, not a blank one
                must(copies[0].merge(copies[index], {}));
            outcomes.insert(contentOf(copies[0]));
            QVERIFY2(outcomes.size() == 1, std::to_string(seed).c_str());
            QCOMPARE_GT(outcomes.begin()->size(), 10U);
        }
    }

    void editsAndDeletionsComeOverAndAnOldCopyUndoesNothing()
    {
        Project theirs = blank();
        const std::string recording = addShow(theirs, "a", true, true).id;
        std::vector<Mark> marks{{newId(), recording, "Ann", MarkKind::anomaly, {1s, 2s}},
                                {newId(), recording, "Ann", MarkKind::anomaly, {3s, 4s}}};
        must(theirs.edit(marks));
        const Project old = must(theirs.copyOfLabels());
        Project lead = blank();
        QCOMPARE(must(lead.merge(theirs, {})).added, 2);

        marks[0].note = "later";
        must(theirs.edit({{marks[0]}}, {{marks[1]}}));
        const Changes changes = must(lead.merge(theirs, {}));
        QCOMPARE(std::tuple(changes.added, changes.changed, changes.removed), std::tuple(0, 1, 1));
        must(lead.merge(old, {}));
        QCOMPARE(must(lead.marks()), std::vector{marks[0]});
    }

    void namesakesAndEmptyChatsDoNotMakeOneRecording()
    {
        Project one = blank();
        Project other = blank();
        must(one.save(Recording{.name = "live", .video = {"a", "video:a", 9s}, .chat = {"e", "chat:empty", 0s}}));
        must(other.save(Recording{.name = "live", .video = {"b", "video:b", 9s}, .chat = {"e", "chat:empty", 0s}}));
        QCOMPARE(must(one.merge(other, {})).recordings, 1);
        QCOMPARE(must(one.recordings()).at(1).name, "live (2)");
    }

    void oneTableImportedInTwoProjectsIsThereOnce()
    {
        std::array projects{blank(), blank()};
        for (Project& project : projects)
            must(project.addNew(
                {{.recording = addShow(project, "a", true, true).id, .assessor = "Ann", .span = {1s, 2s}}}));
        must(projects[0].merge(projects[1], {}));
        QCOMPARE(must(projects[0].marks()).size(), 1U);
    }
};

QTEST_GUILESS_MAIN(TestMerge)
#include "test_merge.moc"
