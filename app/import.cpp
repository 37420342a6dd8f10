#include "app/commands.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// Parses "User 1=Ann,2=Bo", where a bare number stands for that user. Returns an empty map for a plain name.
std::map<std::string, std::string> parseAssessorsByTrack(const std::string& option)
{
    static const QRegularExpression entry(uR"((?:^|,)\s*(User |Annotation )?(\d+)\s*=([^,]*))"_s);
    std::map<std::string, std::string> assessors;
    for (const QRegularExpressionMatch& match : entry.globalMatch(text(option))) {
        const QString track = (match.hasCaptured(1) ? match.captured(1) : u"User "_s) + match.captured(2);
        assessors[track.toStdString()] = match.captured(3).trimmed().toStdString();
    }
    return assessors;
}

} // namespace

Result<Report> runImport(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(project, Project::open(arguments.project));
    ImportAnswers answers{arguments.watched, arguments.frameRate, arguments.assessor,
                          arguments.byTrack, arguments.recording, parseAssessorsByTrack(arguments.assessor)};
    if (!answers.assessorByTrack.empty())
        answers.assessor.clear();
    UPROAR_TRY(imported, importLabels(project, arguments.file, answers, job));
    return Report{.json = {{u"added"_s, imported.added}, {u"already_there"_s, imported.alreadyThere}},
                  .lines
                  = {message("Rows added: %1. Already there: %2", imported.added, imported.alreadyThere).shown()},
                  .warnings = imported.warnings};
}

} // namespace uproar
