#include "app/commands.h"
#include "workflow/chat_search.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runSearch(const Arguments& arguments, const Job& job)
{
    const bool writes = arguments.follow || arguments.unfollow;
    UPROAR_TRY(workspace, writes ? Workspace::open(arguments.project) : Workspace::openToRead(arguments.project));
    if (foldedName(arguments.name).empty())
        return failure("The term to search for is empty");
    if (writes) {
        std::vector<std::string> terms = followedTerms(workspace.project);
        std::erase_if(terms, [&](const std::string& term) { return foldedName(term) == foldedName(arguments.name); });
        if (arguments.follow)
            terms.push_back(arguments.name);
        UPROAR_CHECK(setFollowedTerms(workspace.project, terms));
    }
    UPROAR_TRY(recordings, chosenRecordings(workspace.project, arguments));

    Report report;
    QJsonArray list;
    qint64 total = 0;
    for (const auto& [index, recording] : std::views::enumerate(recordings)) {
        job.report(message("Searching"), static_cast<double>(index) / static_cast<double>(recordings.size()));
        UPROAR_TRY(chatIndex, job.isCancelled() ? cancelled() : ChatIndex::of(workspace, recording));
        const std::vector<int> found = chatIndex.find(arguments.name).comments;
        if (found.empty())
            continue;
        total += std::ssize(found);
        report.lines.push_back(std::format("{}: {}", recording.name, found.size()));
        UPROAR_TRY(chat, arguments.count > 0 ? workspace.project.chat(recording) : Chat());
        QJsonArray comments;
        for (const int place :
             found | std::views::take(std::min<std::ptrdiff_t>(arguments.count, std::ssize(chat.comments)))) {
            const Comment& comment = chat.comments[std::min<std::size_t>(place, chat.comments.size() - 1)];
            comments.append(QJsonObject{{u"time"_s, toSeconds(comment.time)}, {u"text"_s, text(comment.text)}});
            report.lines.push_back(std::format("{:>10}  {}", clockText(comment.time), comment.text));
        }
        list.append(QJsonObject{{u"name"_s, text(recording.name)},
                                {u"mentions"_s, static_cast<qint64>(found.size())},
                                {u"comments"_s, comments}});
    }
    report.json = {{u"mentions"_s, total}, {u"recordings"_s, list}};
    report.lines.push_back(message("Mentions: %1", total).shown());
    return report;
}

} // namespace uproar
