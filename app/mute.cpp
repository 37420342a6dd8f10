#include "app/commands.h"

namespace uproar {

Result<Report> runMute(const Arguments& arguments, const Job& /*job*/)
{
    const Mutes named = Mutes::of(arguments.words, arguments.senders);
    UPROAR_TRY(project, named == Mutes() ? Project::openToRead(arguments.project) : Project::open(arguments.project));
    UPROAR_TRY(before, project.mutes());
    Mutes mutes;
    Report report;
    for (const auto& [key, list] : {std::pair("words", &Mutes::words), std::pair("senders", &Mutes::senders)}) {
        if (arguments.remove)
            std::ranges::set_difference(before.*list, named.*list, std::back_inserter(mutes.*list));
        else
            std::ranges::set_union(before.*list, named.*list, std::back_inserter(mutes.*list));
        QStringList texts;
        for (const std::string& one : mutes.*list)
            texts << text(one);
        report.json[text(key)] = QJsonArray::fromStringList(texts);
        report.lines.push_back(message(list == &Mutes::words ? "Muted words: %1" : "Muted senders: %1",
                                       texts.isEmpty() ? message("none") : toArgument(texts.join(u", ").toStdString()))
                                   .shown());
    }
    if (mutes != before) {
        UPROAR_CHECK(refuseAssignment(project));
        UPROAR_CHECK(project.setMutes(mutes));
    }
    return report;
}

} // namespace uproar
