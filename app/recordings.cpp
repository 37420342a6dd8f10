#include "app/commands.h"
#include "workflow/library.h"
#include "workflow/restore.h"
#include "workflow/typed_text.h"

#include <format>

namespace uproar {

namespace {

Result<> setRegions(Project& project, const RecordingNames& names, std::span<const std::string> words)
{
    UPROAR_TRY(region, Region::parse(words.front()));
    std::vector<Recording> chosen;
    for (const std::string& name : words.subspan(1)) {
        UPROAR_TRY(recording, names.require(name));
        chosen.push_back(recording);
    }
    return setRegion(project, chosen, region);
}

Result<> shelve(Project& project, const RecordingNames& names, const Arguments& arguments,
                std::vector<Message>& warnings)
{
    std::map<Shelf, std::vector<Recording>> moves;
    for (const auto& [shelf, chosen] : std::views::enumerate(arguments.shelved)) {
        for (const std::string& name : chosen) {
            UPROAR_TRY(recording, names.require(name));
            moves[static_cast<Shelf>(shelf)].push_back(recording);
        }
    }
    for (const auto& [shelf, recordings] : moves)
        UPROAR_CHECK(project.setShelf(recordings, shelf));
    if (moves.contains(Shelf::removed)) // a project that is rebuilt from an older backup reads the chat file again
        UPROAR_CHECK(backUpOrWarn(project, warnings));
    return {};
}

} // namespace

Result<std::vector<Recording>> chosenRecordings(const Project& project, const Arguments& arguments)
{
    UPROAR_TRY(recordings, project.recordings());
    std::vector<Recording> named;
    for (const RecordingNames names(recordings); const std::string& name : arguments.recordings) {
        UPROAR_TRY(recording, names.require(name));
        if (!std::ranges::contains(named, recording))
            named.push_back(recording);
    }
    if (!named.empty())
        return named;
    UPROAR_TRY(from, parseDay(arguments.from));
    UPROAR_TRY(to, parseDay(arguments.to));
    UPROAR_TRY(airings, airingsOf(project, recordings));
    const LibraryFilter filter{arguments.channel.empty() ? "" : arguments.channel.front(), from, to};
    std::erase_if(recordings, [&](const Recording& recording) {
        return recording.isLive() || !filter.admits(recording, airings[recording.id]);
    });
    return recordings;
}

Result<Report> runRecordings(const Arguments& arguments, const Job& /*job*/)
{
    const bool writes = !arguments.pinned.empty() || !arguments.unpinned.empty() || !arguments.channel.empty()
        || !arguments.region.empty() || arguments.shelved != Arguments().shelved;
    UPROAR_TRY(project, writes ? Project::open(arguments.project) : Project::openToRead(arguments.project));
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(before, project.roles());
    std::map<std::string, Role> roles = before;
    const RecordingNames names(recordings);
    const auto change = [&](std::span<const std::string> chosen, const auto& apply) -> Result<> {
        for (const std::string& name : chosen) {
            UPROAR_TRY(recording, names.require(name));
            apply(roles[recording.id]);
        }
        return {};
    };
    UPROAR_CHECK(change(arguments.pinned, [](Role& role) { role.isPinned = true; }));
    UPROAR_CHECK(change(arguments.unpinned, [](Role& role) { role.isPinned = false; }));
    if (!arguments.channel.empty())
        UPROAR_CHECK(change(std::span(arguments.channel).subspan(1),
                            [&](Role& role) { role.channel = arguments.channel.front(); }));
    if (!arguments.region.empty())
        UPROAR_CHECK(setRegions(project, names, arguments.region));
    if (writes)
        UPROAR_CHECK(saveRoles(project, roles, before));
    Report report;
    UPROAR_CHECK(shelve(project, names, arguments, report.warnings));
    UPROAR_TRY(changed, project.recordings());
    UPROAR_TRY(airings, airingsOf(project, changed));

    QJsonArray list;
    for (const Recording& recording : changed) {
        const Role& role = roles[recording.id];
        QJsonObject entry = jsonOf(recording);
        entry[u"channel"] = role.channel.empty() ? QJsonValue() : text(role.channel);
        entry[u"pinned"] = role.isPinned;
        entry[u"archived"] = recording.shelf == Shelf::archived;
        const QDate day = airings[recording.id].day;
        entry[u"date"] = day.isValid() ? day.toString(Qt::ISODate) : QJsonValue();
        const std::string region = recording.region.isWhole() ? "" : recording.region.text();
        entry[u"region"] = region.empty() ? QJsonValue() : text(region);
        list.append(entry);
        report.lines.push_back(std::format("{:<10} {:>9}  {:<8}  {}{}{}", day.toString(Qt::ISODate).toStdString(),
                                           clockText(recording.duration()),
                                           role.isPinned                            ? message("pinned").shown()
                                               : recording.shelf == Shelf::archived ? message("archived").shown()
                                                                                    : "",
                                           recording.name, role.channel.empty() ? "" : " (" + role.channel + ')',
                                           region.empty() ? "" : message(", region %1", region).shown()));
    }
    report.json[u"recordings"] = list;
    return report;
}

} // namespace uproar
