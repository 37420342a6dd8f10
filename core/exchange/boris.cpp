// BORIS's export "aggregated events".

#include "exchange/readers.h"
#include "exchange/writers.h"

#include <algorithm>
#include <format>
#include <map>

using namespace std::chrono_literals;

namespace uproar {
namespace {

enum : std::size_t {
    observation,
    behaviour,
    start,
    stop,
    group,
    media,
    lengths,
    offset,
    comment,
    lastComment,
    recording,
    assessor,
    assisted,
    source
};

// Recording, assessor and assisted are independent variables, which a BORIS project may define.
const std::vector<Column> columns{{{"observationid"}, true},
                                  {{"behavior", "behaviour"}, true},
                                  {{"start", "starts"}, true},
                                  {{"stop", "stops"}, true},
                                  {{"behavioralcategory"}},
                                  {{"mediafilename", "mediafile", "source"}},
                                  {{"mediaduration", "mediadurations"}},
                                  {{"timeoffset", "timeoffsets"}},
                                  {{"commentstart"}},
                                  {{"commentstop"}},
                                  {{"recording"}},
                                  {{"assessor", "rater", "observer", "coder", "annotator"}},
                                  {{"assisted"}},
                                  {{"source"}}};

/// `mediaByObservation` holds the media file of each observation in the rows so far.
Result<Mark> markIn(const Table& table, const TimeSpelling& spelling, int& points,
                    std::map<std::string, std::string>& mediaByObservation)
{
    const auto text = [&](std::size_t column) {
        return std::string(table.cell(column) == "NA" ? std::string_view() : withoutFormulaGuard(table.cell(column)));
    };
    if (table.isCut() && !table.heading(media).empty() && table.cell(media).empty()) // it follows the times
        return failure("the row is cut short");
    // The media file name can be "Not found" while the source is right. Older versions have no list of durations.
    const std::string mediaName = fileNameIn(text(text(media) == "Not found" ? source : media));
    const bool changesMedia = !mediaName.empty() && text(recording).empty()
        && mediaByObservation.try_emplace(text(observation), mediaName).first->second != mediaName;
    if (table.cell(lengths).contains(';') || changesMedia)
        return failure("the observation plays several media files, so its times are not those of one recording");
    // BORIS adds the observation's offset to the player's time.
    const std::optional<double> shift = text(offset).empty() ? 0 : spelling.seconds(table.cell(offset));
    const std::optional<double> from = spelling.seconds(table.cell(start));
    const std::optional<double> to = spelling.seconds(table.cell(stop));
    if (!shift)
        return failure("the time offset \"%1\" is not a time", excerpt(table.cell(offset)));
    if (!from || !to || *from < *shift || !isWithinLimit(*from - *shift) || !isWithinLimit(*to - *shift))
        return failure(R"("%1" to "%2", less the time offset, is not a span between 0 and %3 hours)",
                       excerpt(table.cell(start)), excerpt(table.cell(stop)), longestRecording.count());
    if (*to < *from)
        return failure("the span does not end after its start");

    Mark mark{.id = text(observation),
              .recording = text(recording).empty() ? mediaName : text(recording),
              .assessor = text(assessor),
              .kind = kindNamed(text(group)).value_or(kindNamed(text(behaviour)).value_or(MarkKind::anomaly)),
              .span = {fromSeconds(*from - *shift), fromSeconds(*to - *shift)},
              .note = std::string(trimmed(text(comment) + ' ' + text(lastComment))),
              .blind = meansNo(text(assisted))};
    if (mark.recording.empty())
        mark.recording = mark.id;
    if (kindNamed(text(behaviour)) != mark.kind)
        mark.category = text(behaviour);
    if (mark.span.length() == 0s) {
        mark.span.end += 1s;
        ++points;
    }
    return mark;
}

} // namespace

bool looksLikeBoris(std::string_view opening)
{
    return Table::find(opening, columns).has_value();
}

Result<LabelFile> readBoris(TextFile& file)
{
    UPROAR_TRY(text, file.validRest());
    const Table table = *Table::find(text, columns);
    UPROAR_TRY(spelling, TimeSpelling::of(file.path(), table, {start, stop}));
    int points = 0;
    std::map<std::string, std::string> mediaByObservation;
    UPROAR_TRY(labels, readRows(file.path(), table, [&](const Table& row) {
                   return markIn(row, spelling, points, mediaByObservation);
               }));
    labels.precision = 1ms;
    if (points > 0)
        labels.warnings.push_back(message("%1: point events read as labels of one second: %2", file.path(), points));
    return std::move(labels);
}

std::string borisTableOf(std::span<const LabelledRecording> recordings)
{
    std::string text
        = "Observation id\tObservation date\tDescription\tObservation type\tSource\tTime offset (s)\tCoding duration\t"
          "Media duration (s)\tFPS (frame/s)\tRecording\tAssessor\tAssisted\tSubject\t"
          "Observation duration by subject by observation\tBehavior\tBehavioral category\tBehavior type\tStart (s)\t"
          "Stop (s)\tDuration (s)\tMedia file name\tImage index start\tImage index stop\tImage file path start\t"
          "Image file path stop\tComment start\tComment stop\n";
    for (const LabelledRecording& labelled : recordings) {
        std::vector marks(labelled.marks.begin(), labelled.marks.end());
        std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return std::pair(mark.assessor, !mark.blind); });
        const std::string file = labelled.videoPath.empty() ? "NA" : textCell(labelled.videoPath);
        for (const Mark& mark : marks) {
            const TimeSpan span = inMilliseconds(mark.span);
            text += std::format(
                "{0}\tNA\t\tMedia file(s)\t{1}\t0.000\t{2:.3f}\t{2:.3f}\tNA\t{3}\t{4}\t{5}\tNo focal subject\t"
                "{2:.3f}\t{6}\t{7}\tSTATE\t{8:.3f}\t{9:.3f}\t{10:.3f}\t{1}\tNA\tNA\tNA\tNA\t{11}\t\n",
                textCell(labelled.name + '_' + mark.assessor + (mark.blind ? "" : "_assisted")), file,
                toSeconds(labelled.duration), textCell(labelled.name), textCell(mark.assessor),
                mark.blind ? "no" : "yes", textCell(mark.category.empty() ? nameOf(mark.kind) : mark.category),
                nameOf(mark.kind), toSeconds(span.begin), toSeconds(span.end), toSeconds(span.length()),
                textCell(mark.note));
        }
    }
    return text;
}

} // namespace uproar
