#include "app/commands.h"
#include "workflow/suggestions.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runNext(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::openToRead(arguments.project));
    UPROAR_TRY(found, suggestStretches(workspace, static_cast<std::size_t>(arguments.count), job));
    UPROAR_TRY(recordings, workspace.project.recordings());
    Report report{.lines = {found.stretches.empty() ? message("Nothing is left to watch").shown()
                                                    : message("Stretches to label, best first:").shown()},
                  .warnings = found.warnings};
    QJsonArray stretches;
    for (const auto& [range, worth] : found.stretches) {
        const std::string& name = std::ranges::find(recordings, range.recording, &Recording::id)->name;
        stretches.append(QJsonObject{{u"recording"_s, text(name)},
                                     {u"start"_s, toSeconds(range.span.begin)},
                                     {u"end"_s, toSeconds(range.span.end)},
                                     {u"worth"_s, jsonOf(worth)}});
        report.lines.push_back(
            std::format("{:4.1f}x  {}@{}-{}", worth, name, clockText(range.span.begin), clockText(range.span.end)));
    }
    report.json = {{u"stretches"_s, stretches}};
    return report;
}

} // namespace uproar
