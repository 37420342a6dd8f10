#include "workflow/add.h"
#include "app/commands.h"

#include <ranges>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runAdd(const Arguments& arguments, const Job& job)
{
    const Pairing pairing = pairByName(arguments.paths);
    UPROAR_TRY(additions,
               addRecordings(arguments.project, arguments.separate ? pairing : withPartsJoined(pairing, job), job,
                             {.answers = arguments.answers}));
    for (const ChatQuestion& question : additions.questions) {
        const bool isNamed = !question.parts.front().isFromFolder || additions.recordings.empty();
        (isNamed ? additions.errors : additions.warnings).push_back(question.error.message);
    }
    if (additions.recordings.empty())
        return std::unexpected(Error{additions.errors.front()});

    Report report{.warnings = additions.warnings, .errors = additions.errors};
    QJsonArray recordings;
    for (const Recording& recording : additions.recordings) {
        recordings.append(jsonOf(recording));
        const char* withVideo
            = recording.chat.exists() ? translatable("%1: %2, video and chat") : translatable("%1: %2, video alone");
        std::string line = message(recording.video.exists() ? withVideo : "%1: %2, chat alone", recording.name,
                                   clockText(recording.duration()))
                               .shown();
        if (const std::size_t parts = recording.partCount(); parts > 1)
            line += message(", in %1 parts", parts).shown();
        for (const TimeSpan gap : recording.gaps() | std::views::take(5))
            line += message(", gap %1-%2", clockText(gap.begin), clockText(gap.end)).shown();
        report.lines.push_back(recording.gaps().size() > 5 ? message("%1, and more", line).shown() : line);
    }
    QJsonArray notes;
    for (const Message& note : additions.notes) {
        report.lines.push_back(note.shown());
        notes.append(text(note.text()));
    }
    report.json = {{u"recordings"_s, recordings}, {u"notes"_s, notes}};
    return report;
}

} // namespace uproar
