#include "workflow/label_placement.h"

#include "base/span_set.h"
#include "workflow/file_names.h"
#include "workflow/typed_text.h"
#include "workflow/word_lists.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// Fails if `mark` ends well after `recording`. Trims a small excess where the end of the recording is known.
/// Sets `warning` for an excess beyond rounding.
Result<> checkMarkEnd(Mark& mark, const Recording& recording, const std::string& path, std::optional<Message>& warning)
{
    const MediaTime duration = recording.duration();
    const MediaTime excess = mark.span.end - duration;
    // A chat ends with its last comment, and its stream some time later. People round what they watched up to a minute.
    const bool isEndKnown = recording.video.end > 0s && !recording.isLive();
    const MediaTime videoTolerance = mark.kind == MarkKind::anomaly ? 10s : 60s;
    if (excess <= 1s && (mark.span.begin < duration || !isEndKnown))
        return {};
    const Message problem
        = message(isEndKnown ? R"(%1: the row of %2 from %3 to %4 ends after "%5", which lasts %6)"
                             : R"(%1: the row of %2 from %3 to %4 ends after the last comment of "%5", at %6)",
                  path, excerpt(mark.assessor), clockText(mark.span.begin), clockText(mark.span.end), recording.name,
                  clockText(duration));
    if (isEndKnown ? excess > videoTolerance || mark.span.begin >= duration : excess > 10min)
        return failure("%1. Are its times in the right unit? A spreadsheet turns 24:10 into 24:10:00. Nothing was "
                       "imported",
                       problem);
    if (isEndKnown)
        mark.span.end = duration;
    if (!warning && (isEndKnown || excess > 1min))
        warning = isEndKnown ? message("%1. Such rows were trimmed to the recording", problem) : problem;
    return {};
}

/// Returns `name` folded, without a media ending, and without punctuation or spaces except between two digits.
QString normaliseName(const std::string& name)
{
    static const QRegularExpression separators(QStringLiteral(R"([^\p{L}\p{M}\p{N}]+)"));
    static const QRegularExpression notBetweenDigits(QStringLiteral(R"((?<!\d)-|-(?!\d))"));
    return QString::fromStdString(foldedName(endingOf(name) == MediaEnding::no ? name : stemOf(name)))
        .replace(separators, QStringLiteral("-"))
        .remove(notBetweenDigits);
}

QString removeNumbers(QString name)
{
    return name.removeIf([](QChar unit) { return unit.isDigit() || unit == u'-'; });
}

/// Returns the Damerau-Levenshtein distance (optimal string alignment).
qsizetype computeEditDistance(const QString& a, const QString& b)
{
    QList<qsizetype> twoBack;
    QList<qsizetype> previous(b.size() + 1);
    std::ranges::iota(previous, 0);
    for (qsizetype i = 1; i <= a.size(); ++i) {
        QList<qsizetype> current(b.size() + 1, i);
        for (qsizetype j = 1; j <= b.size(); ++j) {
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + int{a[i - 1] != b[j - 1]}});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                current[j] = std::min(current[j], twoBack[j - 2] + 1);
        }
        twoBack = std::exchange(previous, std::move(current));
    }
    return previous.back();
}

/// Both names are normalised.
bool areNamesSimilar(const QString& a, const QString& b)
{
    const qsizetype shorterSize = std::min(a.size(), b.size());
    const qsizetype maxDistance = shorterSize < 8 ? 1 : 2;
    return (shorterSize >= 3 && (a.contains(b) || b.contains(a)))
        || (std::abs(a.size() - b.size()) <= maxDistance && computeEditDistance(a, b) <= maxDistance);
}

/// Returns whether the normalised names differ by one slip of the hand inside them. Other recordings of a series
/// differ in a number, in a letter at either end, or by more. In Chinese one character is a word, such as a weekday.
bool differByTypo(const QString& a, const QString& b)
{
    return std::ranges::none_of(a, isUnspacedScript, [](QChar unit) { return char32_t{unit.unicode()}; })
        && !a.isEmpty() && !b.isEmpty() && a.front() == b.front() && a.back() == b.back()
        && std::abs(a.size() - b.size()) <= 1 && removeNumbers(a) != removeNumbers(b) && computeEditDistance(a, b) == 1;
}

/// Time by folded assessor name.
using SpansByAssessor = std::map<std::string, std::vector<TimeSpan>>;

/// Returns the time of the labels that no watched span of their assessor covers. `marks` name one recording. Such a
/// label may belong to a watched span that spells the recording differently.
SpansByAssessor findUnwatchedLabels(std::span<const Mark> marks)
{
    SpansByAssessor labelled;
    SpansByAssessor watched;
    for (const Mark& mark : marks)
        (mark.kind == MarkKind::watched ? watched : labelled)[foldedName(mark.assessor)].push_back(mark.span);
    for (auto& [assessor, spans] : labelled) {
        const std::vector<TimeSpan> watchedSpans = united(watched[assessor]);
        std::erase_if(spans, [&](TimeSpan span) { return !overlapping(watchedSpans, span).empty(); });
    }
    std::erase_if(labelled, [](const auto& entry) { return entry.second.empty(); });
    return labelled;
}

/// Removes `removed` from the watched spans in `marks`, and returns whether any changed.
bool subtractFromWatched(std::vector<Mark>& marks, SpansByAssessor removed)
{
    for (std::vector<TimeSpan>& spans : removed | std::views::values)
        spans = united(std::move(spans));
    bool hasChanged = false;
    for (Mark& mark : std::exchange(marks, {})) {
        const auto spans = mark.kind == MarkKind::watched ? removed.find(foldedName(mark.assessor)) : removed.end();
        if (spans == removed.end() || overlapping(spans->second, mark.span).empty()) {
            marks.push_back(std::move(mark));
            continue;
        }
        hasChanged = true;
        for (const TimeSpan rest : without(std::array{mark.span}, spans->second))
            marks.emplace_back(mark).span = rest;
    }
    return hasChanged;
}

/// Tells a misspelt recording name from the name of a recording that the project lacks.
class SpellingCheck {
public:
    explicit SpellingCheck(std::span<const Recording> recordings)
    {
        for (const Recording& recording : recordings)
            m_recordings.emplace_back(normaliseName(recording.name), &recording);
    }

    /// Notes that the assessor of `mark` has watched time on its recording.
    void addWatchedTime(const Mark& mark) { m_watchers.emplace(mark.recording, foldedName(mark.assessor)); }

    /// Returns the recording that `name` probably means, or null. `marks` and `unwatchedLabels` are those under
    /// that name.
    [[nodiscard]] const Recording* findIntendedRecording(const std::string& name, std::span<const Mark> marks,
                                                         const SpansByAssessor& unwatchedLabels) const
    {
        const QString unknown = normaliseName(name);
        const Recording* intended = nullptr;
        for (const auto& entry : m_recordings) {
            const QString& known = entry.first;
            const Recording* recording = entry.second;
            if (known == unknown)
                return recording;
            const auto wouldBecomeNormal = [&](const Mark& mark) {
                return mark.kind != MarkKind::watched
                    && m_watchers.contains({recording->id, foldedName(mark.assessor)});
            };
            if (differByTypo(known, unknown) && std::ranges::any_of(marks, wouldBecomeNormal))
                return recording;
            if (intended != nullptr || unwatchedLabels.empty() || !areNamesSimilar(known, unknown))
                continue;
            // Names that differ only in a number are usually episodes, so they stop the import only where it matters.
            const auto hasWatched
                = [&](const std::string& assessor) { return m_watchers.contains({recording->id, assessor}); };
            if (removeNumbers(known) != removeNumbers(unknown)
                || std::ranges::any_of(unwatchedLabels | std::views::keys, hasWatched))
                intended = recording;
        }
        return intended;
    }

private:
    std::vector<std::pair<QString, const Recording*>> m_recordings; // with their normalised names
    std::set<std::pair<std::string, std::string>> m_watchers; // recording id and folded assessor name
};

/// Fails if an assessor has labels but no watched span on a recording, while a name that differs only in punctuation
/// has a watched span there. The labelled time would count as normal for the latter.
Result<> checkAssessorSpellings(std::span<const Mark> marks, const std::string& path)
{
    std::map<std::pair<std::string, std::string>, bool> hasWatched; // by recording and folded assessor name
    for (const Mark& mark : marks)
        hasWatched[{mark.recording, foldedName(mark.assessor)}] |= mark.kind == MarkKind::watched && !isPresence(mark);
    std::map<std::pair<std::string, QString>, std::pair<std::string, bool>> firstSpellings;
    for (const auto& [key, isWatcher] : hasWatched) {
        const auto& [recording, assessor] = key;
        const auto& [other, isOtherWatcher]
            = firstSpellings.try_emplace({recording, normaliseName(assessor)}, assessor, isWatcher).first->second;
        if (isWatcher != isOtherWatcher)
            return failure(R"(%1: the assessors "%2" and "%3" appear to be one person. Spell the name one way. )"
                           "Nothing was imported",
                           path, excerpt(other), excerpt(assessor));
    }
    return {};
}

} // namespace

Result<> placeMarks(LabelFile& file, const std::string& path, const Project& project,
                    std::span<const Recording> recordings, bool addsWatchedSpans)
{
    const RecordingNames names({recordings.begin(), recordings.end()});
    const std::string firstName = file.marks.empty() ? std::string() : excerpt(file.marks.front().recording);
    const bool hadMarks = !file.marks.empty();
    std::map<std::string, std::vector<Mark>> skippedByName;
    std::optional<Message> endWarning;
    for (Mark& mark : std::exchange(file.marks, {})) {
        if (const Recording* recording = names.find(mark.recording)) {
            UPROAR_CHECK(isPresence(mark) ? Result<>() : checkMarkEnd(mark, *recording, path, endWarning));
            mark.recording = recording->id;
            file.marks.push_back(std::move(mark));
        } else if (!isPresence(mark)) {
            skippedByName[mark.recording].push_back(mark);
        }
    }
    if (file.marks.empty() && hadMarks)
        return failure("%1 names no recording of this project. Its first is \"%2\"; --recording says which that is",
                       path, firstName);
    UPROAR_CHECK(checkAssessorSpellings(file.marks, path));
    if (endWarning)
        file.warnings.push_back(*endWarning);
    if (skippedByName.empty())
        return {};

    SpellingCheck spellingCheck(recordings);
    UPROAR_TRY(storedMarks, project.marks());
    for (const Mark& mark : storedMarks) {
        if (mark.kind == MarkKind::watched)
            spellingCheck.addWatchedTime(mark);
    }
    for (const Mark& mark : file.marks) {
        if (mark.kind == MarkKind::watched || addsWatchedSpans)
            spellingCheck.addWatchedTime(mark);
    }
    std::size_t skippedCount = 0;
    SpansByAssessor doubtfulTime;
    for (const auto& [name, marks] : skippedByName) {
        const SpansByAssessor unwatchedLabels = findUnwatchedLabels(marks);
        if (const Recording* intended = spellingCheck.findIntendedRecording(name, marks, unwatchedLabels))
            return failure(
                R"(%1: the project has no recording "%2". Is it a misspelling of "%3"? Correct the name, or )"
                "remove its rows if it is another recording. Nothing was imported",
                path, excerpt(name), intended->name);
        skippedCount += marks.size();
        for (const auto& [assessor, spans] : unwatchedLabels)
            doubtfulTime[assessor].append_range(spans);
    }
    file.warnings.push_back(message("%1: rows skipped because the project lacks their recording, such as \"%2\": %3",
                                    path, excerpt(skippedByName.begin()->first), skippedCount));
    if (subtractFromWatched(file.marks, std::move(doubtfulTime)))
        file.warnings.push_back(
            message("%1: some skipped labels have no watched span of their own, and may belong to "
                    "a recording of the project. Their time was imported as unwatched, not as normal",
                    path));
    return {};
}

} // namespace uproar
