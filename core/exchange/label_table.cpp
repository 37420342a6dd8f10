#include "exchange/readers.h"
#include "exchange/writers.h"

#include <algorithm>

namespace uproar {
namespace {

enum : std::size_t { recording, assessor, kind, start, end, category, note, assisted };

const std::vector<Column> columns{{{"recording"}, true},
                                  {{"assessor"}, true},
                                  {{"kind"}, true},
                                  {{"start", "starts", "startseconds", "startms", "starttime"}, true},
                                  {{"end", "ends", "endseconds", "endms", "endtime"}, true},
                                  {{"category"}},
                                  {{"note", "notes"}},
                                  {{"assisted"}}};

Result<MediaTime> timeInCell(std::string_view cell, const TimeSpelling& spelling)
{
    const std::optional<double> seconds = spelling.seconds(cell);
    if (!seconds || *seconds < 0 || !isWithinLimit(*seconds))
        return failure("\"%1\" is not a time between 0 and %2 hours", excerpt(cell), longestRecording.count());
    return fromSeconds(*seconds);
}

Result<Mark> markIn(const Table& table, const TimeSpelling& spelling)
{
    const auto text = [&](std::size_t column) { return std::string(withoutFormulaGuard(table.cell(column))); };
    if (text(recording).empty() || text(assessor).empty())
        return failure("the recording or the assessor is missing");
    const std::optional<MarkKind> named = kindNamed(table.cell(kind));
    if (!named)
        return failure("the kind \"%1\" is not anomaly, watched or somewhere", excerpt(table.cell(kind)));
    UPROAR_TRY(from, timeInCell(table.cell(start), spelling));
    UPROAR_TRY(to, timeInCell(table.cell(end), spelling));
    if (to <= from)
        return failure("the span does not end after its start");
    return Mark{.recording = text(recording),
                .assessor = text(assessor),
                .kind = *named,
                .span = {from, to},
                .category = text(category),
                .note = text(note),
                .blind = meansNo(table.cell(assisted))};
}

} // namespace

bool looksLikeLabelTable(std::string_view opening)
{
    return Table::find(opening, columns).has_value();
}

Result<LabelFile> readLabelTable(TextFile& file)
{
    UPROAR_TRY(text, file.validRest());
    const Table table = *Table::find(text, columns);
    UPROAR_TRY(spelling, TimeSpelling::of(file.path(), table, {start, end}));
    return readRows(file.path(), table, [&](const Table& row) { return markIn(row, spelling); });
}

std::string labelTableOf(std::span<const LabelledRecording> recordings)
{
    const bool anyAssisted = std::ranges::any_of(recordings, [](const LabelledRecording& labelled) {
        return !std::ranges::all_of(labelled.marks, &Mark::blind);
    });
    std::string text
        = std::string("recording,assessor,kind,start,end,category,note") + (anyAssisted ? ",assisted\n" : "\n");
    for (const LabelledRecording& labelled : recordings) {
        for (const Mark& mark : labelled.marks) {
            text += textCell(labelled.name) + ',' + textCell(mark.assessor) + ',' + std::string(nameOf(mark.kind)) + ','
                + secondsText(mark.span.begin) + ',' + secondsText(mark.span.end) + ',' + textCell(mark.category) + ','
                + textCell(mark.note);
            if (anyAssisted)
                text += mark.blind ? ",no" : ",yes";
            text += '\n';
        }
    }
    return text;
}

} // namespace uproar
