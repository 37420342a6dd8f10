#include "app/commands.h"
#include "workflow/sources.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runChat(const Arguments& arguments, const Job& job)
{
    static constexpr std::array placements{"scrolling", "top", "bottom"};
    static constexpr std::array eventKinds{"paid", "gift", "notice", "raid"};
    UPROAR_TRY(source, examineChatFile(arguments.file, arguments.answers, job));
    const auto held = std::make_shared<const Chat>(std::move(source.chat));
    const Chat& chat = *held;
    Report report{.warnings = chat.warnings};
    report.lines = {message("Format: %1", chat.format).shown(), message("Comments: %1", chat.comments.size()).shown(),
                    message("Events: %1", chat.events.size()).shown()};
    if (!chat.comments.empty())
        report.lines.push_back(
            message("From %1 to %2", clockText(chat.comments.front().time), clockText(chat.comments.back().time))
                .shown());

    const auto commentAt = [=](std::size_t index) {
        const Comment& comment = held->comments[index];
        return QJsonObject{{u"colour"_s, colourText(comment.colour)},
                           {u"excluded"_s,
                            comment.exclusion == Exclusion::none
                                ? QJsonValue()
                                : text(comment.exclusion == Exclusion::moderated ? "moderated" : "shared chat")},
                           {u"placement"_s, text(placements[std::to_underlying(comment.placement)])},
                           {u"sender"_s, text(comment.sender)},
                           {u"text"_s, text(comment.text)},
                           {u"time"_s, toSeconds(comment.time)}};
    };
    const auto eventAt = [=](std::size_t index) {
        const Event& event = held->events[index];
        return QJsonObject{
            {u"time"_s, toSeconds(event.time)}, {u"kind"_s, text(eventKinds[std::to_underlying(event.kind)])},
            {u"text"_s, text(event.text)},      {u"sender"_s, text(event.sender)},
            {u"amount"_s, event.amount},        {u"currency"_s, text(event.currency)}};
    };
    report.longLists = {{"comments", chat.comments.size(), commentAt}, {"events", chat.events.size(), eventAt}};
    report.json = {{u"format"_s, text(chat.format)}, {u"start"_s, QJsonValue()}};
    if (chat.origin.zero) {
        const std::string start
            = std::format("{:%FT%TZ}", std::chrono::floor<std::chrono::milliseconds>(*chat.origin.zero));
        report.json[u"start"] = text(start);
        report.lines.push_back(message("Time 0 was at %1", start).shown());
    }
    return report;
}

} // namespace uproar
