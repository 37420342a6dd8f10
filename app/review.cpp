#include "app/commands.h"
#include "workflow/analyze.h"
#include "workflow/quotes.h"
#include "workflow/typed_text.h"

#include <QDir>

#include <format>

namespace uproar {
namespace {

Result<> giveVerdicts(Project& project, const Arguments& arguments, std::vector<ReviewItem>& items)
{
    for (const int number : std::views::join(arguments.decided)) {
        if (number < 1 || number > std::ssize(items))
            return failure("\"%1\" has no moment %2", arguments.recording, number);
    }
    for (const auto& [decision, numbers] : std::views::enumerate(arguments.decided)) {
        for (const int number : numbers) {
            ReviewItem& item = items[number - 1];
            item.id = item.id.empty() ? newId() : item.id;
            item.author = QDir::home().dirName().toStdString();
            item.decision = static_cast<Decision>(decision);
            item.tags = arguments.tags.transform(parseTags).value_or(item.tags);
            item.note = arguments.note.value_or(item.note);
            UPROAR_CHECK(project.save(item));
        }
    }
    return {};
}

} // namespace

Result<Report> runReview(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::open(arguments.project));
    UPROAR_CHECK(refuseAssignment(workspace.project));
    UPROAR_TRY(recordings, workspace.project.recordings());
    UPROAR_TRY(recording, RecordingNames(recordings).require(arguments.recording));
    UPROAR_TRY(analysis, analyze(workspace, recording, job));
    UPROAR_TRY(verdicts, workspace.project.verdicts(recording.id));
    std::vector<ReviewItem> items = reviewOf(recording.id, analysis.moments, verdicts, analysis.candidates);
    UPROAR_TRY(quoteSelector, loadQuoteSelector(workspace.project, recording, ViewerNames::redacted));
    UPROAR_CHECK(giveVerdicts(workspace.project, arguments, items));

    Report report;
    QJsonArray moments;
    QJsonArray candidates;
    if (items.empty() || items.front().isCandidate)
        report.lines.push_back(message("Nothing stood out").shown());
    for (int number = 0; ReviewItem& item : items) {
        if (item.isCandidate && candidates.isEmpty())
            report.lines.push_back(getCandidatesHeading());
        // The comment that was stored with a verdict may have been muted since.
        item.moment.typicalComment = quoteSelector.selectTypicalComment(item.moment);
        const std::string_view verdict = decisionNames[std::to_underlying(item.decision)];
        QJsonObject entry = jsonOf(item.moment);
        entry[u"number"] = ++number;
        entry[u"verdict"] = text(verdict);
        entry[u"tags"] = text(item.tags);
        entry[u"note"] = text(item.note);
        (item.isCandidate ? candidates : moments).append(entry);
        report.lines.push_back(std::format("{:3}  {:<14} {}", number, message(verdict).shown(), lineOf(item.moment)));
    }
    report.json[u"moments"] = moments;
    report.json[u"candidates"] = candidates;
    return report;
}

} // namespace uproar
