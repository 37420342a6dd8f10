#pragma once

#include "base/file_part.h"
#include "base/job.h"
#include "base/region.h"
#include "base/sync.h"
#include "store/mutes.h"
#include "truth/study.h"
#include "truth/verdict.h"

#include <map>
#include <memory>
#include <optional>

namespace uproar {

/// A file that belongs to a recording. Both strings are empty where the recording has none.
struct SourceFile {
    std::string path;
    std::string fingerprint;
    MediaTime end{};
    /// Empty for one file that is read as it is. Otherwise `path` is the first one's, and `fingerprint` that of them
    /// all.
    std::vector<FilePart> parts;
    std::vector<TimeSpan> gaps; // united

    [[nodiscard]] bool exists() const { return !fingerprint.empty(); }
    /// It is still being recorded, or was until a crash, and has no fingerprint of its content yet.
    [[nodiscard]] bool isLive() const { return fingerprint.starts_with("live:"); }
    [[nodiscard]] std::vector<FilePart> files() const
    {
        std::vector<FilePart> all = parts;
        if (all.empty() && exists())
            all.emplace_back(path, fingerprint);
        return all;
    }
    friend bool operator==(const SourceFile&, const SourceFile&) = default;
};

/// The values are stored in project files.
enum class Shelf {
    listed = 0,
    archived = 1, // out of the library's way, and still trained on
    removed = 2, // its comments are gone. What people made on it comes back if its files are added again
};

struct Recording {
    std::string id; // a UUID that never changes
    std::string name;
    SourceFile video;
    SourceFile chat; // its comments are in the project, so the file itself is no longer needed

    Sync sync;
    Region region; // the presenter's, and all that the detector sees of the picture
    Mutes mutes; // the project's
    Shelf shelf = Shelf::listed;

    [[nodiscard]] MediaTime chatEnd() const { return chat.end + sync.shiftOf(chat.end); }
    [[nodiscard]] MediaTime duration() const
    {
        return sync.endsWithVideo && video.end > MediaTime{} ? video.end : std::max(video.end, chatEnd());
    }
    [[nodiscard]] std::size_t partCount() const { return (video.exists() ? video : chat).files().size(); }
    /// Where nothing was recorded.
    [[nodiscard]] const std::vector<TimeSpan>& gaps() const { return video.end > MediaTime{} ? video.gaps : chat.gaps; }
    /// Those, and where the chat alone was lost.
    [[nodiscard]] std::vector<TimeSpan> unscored() const;
    [[nodiscard]] bool isLive() const { return video.isLive() || chat.isLive(); }
    /// What there is to watch: chat that outlasts its video is not.
    [[nodiscard]] TimeSpan watchable() const { return {{}, video.exists() ? video.end : duration()}; }
    friend bool operator==(const Recording&, const Recording&) = default;
};

/// The place of a recording in training and testing.
struct Role {
    std::string channel; // empty where nobody has said
    bool isPinned = false; // to the test set, on which nothing is trained

    friend bool operator==(const Role&, const Role&) = default;
};

/// An analyst's own figures over one recording, such as orders.
struct Series {
    std::string name;
    std::map<int, double> sums; // by second

    friend bool operator==(const Series&, const Series&) = default;
};

struct ModelVersion {
    int number = 0; // from 1, within this project
    std::string id; // a UUID
    std::string created; // ISO 8601, UTC
    int segments = 0; // that it was trained on
    int labels = 0; // in the project at the time
    double heldOutLoss = 0;
    bool isActive = false;
    std::string snapshot; // the name of the one whose labels it learned from; empty for the labels of the day
    std::vector<std::string> recordings; // that it was trained on
    std::string record; // JSON: how it was made, and how its test went

    friend bool operator==(const ModelVersion&, const ModelVersion&) = default;
};

struct Snapshot {
    std::string id; // a UUID
    std::string name;
    std::string created; // ISO 8601, UTC
    VoteRule vote;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

/// Which marks to read. Empty means any.
struct MarkQuery {
    std::string recording;
    std::string assessor;
    bool withRulings = false;
};

/// What a merge or a restore did. Labels, watched spans and rulings are counted alike.
struct Changes {
    int added = 0;
    int changed = 0;
    int removed = 0;
    int recordings = 0; // added
};

/// A model as its owner wrote it down.
struct StoredModel {
    std::string settings; // JSON
    std::vector<float> parameters;
    std::map<std::string, std::string> parts; // further bytes, by name
};

/// Identifies one revision of a mark or a verdict.
struct RevisionId {
    std::string id;
    std::int64_t counter = 0;
    std::string replica;
    std::string recording;
};

/// The setting that holds the secret from which a lead's project derives viewers' pseudonyms.
constexpr const char* pseudonymSecretKey = "pseudonym secret";

class Database;

/// One connection to a project file, for use on one thread at a time. Any number may be open at once. A change is on
/// the disk when its function returns, and only `eraseRemovedChats` holds the write lock for more than some
/// milliseconds.
class Project {
public:
    enum class IfMissing { fail, create };
    /// Refuses a read-only file. Uses a write-ahead log on a local file system, and a rollback journal elsewhere.
    [[nodiscard]] static Result<Project> open(const std::string& path, IfMissing ifMissing = IfMissing::fail);
    /// Reads a project of any format, wherever it lies, and does not change it.
    [[nodiscard]] static Result<Project> openToRead(const std::string& path);
    /// A private copy that can be changed, and that goes with this object unless `saveCopy` keeps it.
    [[nodiscard]] static Result<Project> openCopy(const std::string& path, IfMissing ifMissing = IfMissing::fail);
    Project(Project&&) noexcept;
    Project& operator=(Project&&) noexcept;
    ~Project();

    [[nodiscard]] const std::string& path() const;

    /// Writes the whole project as one file, all or nothing.
    [[nodiscard]] Result<> saveCopy(const std::string& path) const;
    [[nodiscard]] bool isCopy() const;
    /// Fails if the tables of people's work are damaged, or any part of the file.
    enum class Depth { labels, everything };
    [[nodiscard]] Result<> check(Depth depth) const;
    /// Moves on whenever another connection commits.
    [[nodiscard]] Result<std::int64_t> changesByOthers() const;
    /// Moves the log into the file itself. Every change does so too, unless a reader of an older state prevents it.
    void checkpoint();
    /// Whether another file has been saved over this one, or it has been moved. Nothing can be written then.
    [[nodiscard]] bool isReplaced() const;

    /// In the order in which they were added.
    [[nodiscard]] Result<std::vector<Recording>> recordings(Shelf upTo = Shelf::archived) const;
    /// Updates the files of the recording with this id, or adds it under a name made unique. Gives it an id if need be.
    [[nodiscard]] Result<Recording> save(Recording recording);
    /// For a live one of which nothing came. Fails if anyone has worked on it.
    [[nodiscard]] Result<> discard(const std::string& recording);
    /// Every one that the recording has had.
    [[nodiscard]] Result<std::vector<std::string>> fingerprintsOf(const std::string& recording) const;
    [[nodiscard]] Result<> setSync(const std::string& recording, const Sync& sync);
    [[nodiscard]] Result<> setRegion(const std::string& recording, Region region);
    /// Refuses to remove one that is being recorded, or that a study's blind labels, ranges or snapshots lie on.
    [[nodiscard]] Result<> setShelf(const Recording& recording, Shelf shelf);
    /// The same for several recordings. If one is refused, none is changed.
    [[nodiscard]] Result<> setShelf(std::span<const Recording> recordings, Shelf shelf);
    /// Erases the comments of removed recordings from the file, its log, the cache and the backups, if any are left.
    /// Removing and merging call this. It rewrites the whole file when it has something to erase.
    [[nodiscard]] Result<> eraseRemovedChats();
    /// Returns the fingerprints that removed recordings have had, without the chats that other recordings use.
    [[nodiscard]] Result<std::vector<std::string>> listRemovedChats() const;
    /// By recording. One that has never been given a role is missing.
    [[nodiscard]] Result<std::map<std::string, Role>> roles() const;
    [[nodiscard]] Result<> setRole(const std::string& recording, const Role& role);
    /// Does nothing if the project already has the chat with this fingerprint.
    [[nodiscard]] Result<> saveChat(const std::string& fingerprint, const Chat& chat, const Job& job);
    /// The same, for one that comes in pieces, until `next` gives null. `head` has its format and origin.
    [[nodiscard]] Result<> saveChat(const std::string& fingerprint, const Chat& head,
                                    const std::function<Result<const Chat*>()>& next, const Job& job);
    [[nodiscard]] Result<bool> hasChat(const std::string& fingerprint) const;
    /// On the recording's clock, and without what it mutes. Empty for a recording without chat.
    [[nodiscard]] Result<Chat> chat(const Recording& recording) const;
    /// That alone, of the chat with this fingerprint.
    [[nodiscard]] Result<ChatOrigin> originOf(const std::string& fingerprint) const;

    [[nodiscard]] Result<Mutes> mutes() const;
    [[nodiscard]] Result<> setMutes(const Mutes& mutes);
    /// Of one recording, or of all. Newest first.
    [[nodiscard]] Result<std::vector<Verdict>> verdicts(const std::string& recording = {}) const;
    [[nodiscard]] Result<> save(const Verdict& verdict);
    /// By name.
    [[nodiscard]] Result<std::vector<Series>> seriesOf(const std::string& recording) const;
    /// In place of the one of its name. One without sums removes that.
    [[nodiscard]] Result<> setSeries(const std::string& recording, const Series& series);

    [[nodiscard]] Result<Study> study() const;
    /// Writes what differs from `before`, so that changes made elsewhere meanwhile are kept.
    [[nodiscard]] Result<> save(const Study& study, const Study& before);
    /// An assessor comes into being with their first mark. Names that differ only in case are one person, and a former
    /// name still means its bearer.
    [[nodiscard]] Result<std::string> spellingOf(const std::string& name) const;
    /// What the assessor has been asked to watch. Empty if they have no assignment.
    [[nodiscard]] Result<std::vector<Range>> rangesOf(const std::string& assessor) const;
    [[nodiscard]] Result<> setRanges(const std::string& assessor, std::span<const Range> ranges);
    /// Once an assessor has been shown a recording's scores or other people's labels on it, no later mark of theirs
    /// there is blind, whatever is on screen.
    [[nodiscard]] Result<bool> isExposed(const std::string& recording, const std::string& assessor) const;
    [[nodiscard]] Result<> expose(const std::string& recording, const std::string& assessor);
    /// Whose assignment this is. Empty for any other project.
    [[nodiscard]] Result<std::string> assignee() const;
    /// Makes this empty project an assignment from `lead`, for `merge` to fill.
    [[nodiscard]] Result<> becomeAssignment(const Project& lead, const std::string& assessor);

    /// Sorted by recording and time.
    [[nodiscard]] Result<std::vector<Mark>> marks(const MarkQuery& query = {}) const;
    /// Appends a revision of each, all or none. Saving brings back a mark that was removed.
    [[nodiscard]] Result<> edit(std::span<const Mark> saved, std::span<const Mark> removed = {});
    /// Adds those that the project has never had, judged by their content, and returns how many. Edges count as equal
    /// within `precision`, for files that round them.
    [[nodiscard]] Result<int> addNew(std::vector<Mark> marks, const Job& job = {}, MediaTime precision = {});

    /// Oldest first.
    [[nodiscard]] Result<std::vector<Snapshot>> snapshots() const;
    /// With the rulings.
    [[nodiscard]] Result<std::vector<Mark>> marksOf(const Snapshot& snapshot) const;
    /// Fills in the id and the date.
    [[nodiscard]] Result<Snapshot> add(Snapshot snapshot, std::span<const Mark> marks, const Job& job);

    /// Takes in the other's recordings and revisions, but no model. An assignment takes only what its assessor may see,
    /// with pseudonyms for viewers and without the lead's directories.
    /// An interrupted merge is completed by merging again.
    [[nodiscard]] Result<Changes> merge(const Project& other, const Job& job);
    /// A private project with all that `merge` would take from this one, but for the comments.
    [[nodiscard]] Result<Project> copyOfLabels() const;
    /// Differs whenever that copy would.
    [[nodiscard]] Result<std::string> stateOfLabels() const;
    /// See "Backups" in docs/project-file.md. `isExact` also forgets what the backup lacks.
    [[nodiscard]] Result<Changes> revertTo(const Project& backup, bool isExact);
    /// Takes in the edits made on this machine that the file lacks, and returns how many.
    [[nodiscard]] Result<int> replayJournal(const std::string& projectPath);
    [[nodiscard]] Result<std::vector<RevisionId>> listRevisions() const;
    /// Returns those of `revisions` that lie on one of this project's recordings, and that the project lacks.
    [[nodiscard]] Result<std::vector<RevisionId>> findMissingRevisions(std::vector<RevisionId> revisions) const;

    /// Oldest first.
    [[nodiscard]] Result<std::vector<ModelVersion>> models() const;
    [[nodiscard]] Result<StoredModel> model(int number) const;
    /// One of its parts. Empty if it has none of that name.
    [[nodiscard]] Result<std::string> modelPart(int number, const std::string& name) const;
    /// Fills in the number and the date, and the id if it has none. The version exists whole or not at all.
    [[nodiscard]] Result<ModelVersion> add(ModelVersion version, const StoredModel& model, const Job& job = {});
    /// 0 is no model: each recording is then scored by one fitted to itself.
    [[nodiscard]] Result<> activate(int number);
    /// The number of the one that was active before the active one, if there has been a change.
    [[nodiscard]] Result<std::optional<int>> previousModel() const;
    /// Makes that one active again. A further call goes further back.
    [[nodiscard]] Result<> rollBack();

    /// Where the user left off, and the like. Empty if never set.
    [[nodiscard]] Result<std::string> setting(const std::string& key) const;
    [[nodiscard]] Result<> setSetting(const std::string& key, const std::string& value);

private:
    explicit Project(std::unique_ptr<Database> database);

    std::unique_ptr<Database> m_database;
};

/// Why a project at `path` could not be worked on where it lies, if there is a reason.
[[nodiscard]] Result<> checkPlace(const std::string& path);

/// Returns the revisions that `Project::replayJournal` would consider.
[[nodiscard]] std::vector<RevisionId> listJournalRevisions(const std::string& projectPath);

[[nodiscard]] std::string newId();

/// Two names of recordings, files or people are the same name if this gives the same for both.
[[nodiscard]] std::string foldedName(std::string_view name);

} // namespace uproar
