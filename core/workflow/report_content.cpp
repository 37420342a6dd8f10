#include "render/report_timeline.h"
#include "workflow/chat_search.h"
#include "workflow/language.h"
#include "workflow/model_record.h"
#include "workflow/pictures.h"
#include "workflow/reviewed.h"
#include "workflow/side_lanes.h"
#include "workflow/stored_model.h"

#include <QLocale>

#include <cmath>
#include <set>

namespace uproar {
namespace {

template <class... Arguments>
QString phrase(std::string_view pattern, const Arguments&... arguments)
{
    return QString::fromStdString(message(pattern, arguments...).shown());
}

QString figure(double value, int decimals = 0)
{
    return QLocale(QLocale::English).toString(value, 'f', decimals);
}

QString joinedFacts(QStringList facts)
{
    facts.removeAll(QString());
    return facts.join(QStringLiteral(" · "));
}

Result<QString> modelUsedIn(const Project& project)
{
    UPROAR_TRY(version, activeVersion(project));
    if (version)
        return phrase("The model: version %1 of %2, trained on %3 recordings with %4 labels. %5", version->number,
                      version->created.substr(0, 10), version->recordings.size(), version->labels,
                      ModelRecord::of(*version).settings());
    UPROAR_TRY(backbone, backboneOf(project));
    return phrase("The model: one fitted to each stream's own quiet stretches, without labels. Picture features: %1.",
                  backbone.title());
}

} // namespace

ReportBuilder::ReportBuilder(const Workspace& workspace, std::vector<Message>& warnings)
    : m_workspace(workspace)
    , m_warnings(warnings)
    , m_terms(followedTerms(workspace.project))
{
    m_report.tables.emplace_back().emplace_back(QStringList{phrase("Stream"), phrase("Length"), phrase("Comments"),
                                                            phrase("Per minute"), phrase("Chatters"),
                                                            phrase("Reactions an hour"), phrase("Kept")});
}

Result<std::vector<ClientReport::Entry>> ReportBuilder::entriesOf(const Reviewed& reviewed, const Job& job)
{
    std::vector<ClientReport::Entry> entries;
    Pictures pictures(reviewed.recording.video, m_workspace.cache);
    for (const QuotedMoment& item : reviewed.chosen.moments) {
        const Moment& moment = item.moment;
        const Result<QByteArray> picture = pictures.of(moment, job);
        if (job.isCancelled())
            return cancelled();
        if (!picture && !std::ranges::contains(m_warnings, picture.error().message))
            m_warnings.push_back(picture.error().message);
        const std::optional<WallTime> start = reviewed.chosen.start;
        QString reason = phrase("%1", listOf(moment.reason));
        ClientReport::Entry& entry = entries.emplace_back(
            phrase("%1.  %2 – %3", entries.size() + 1, clockText(moment.span.begin), clockText(moment.span.end)),
            joinedFacts(
                {start ? phrase("at %1", localText(*start + moment.span.begin).substr(11, 5)) : QString(),
                 item.isCandidate ? phrase("weak candidate") : phrase(nameOf(moment.kind)),
                 moment.score > 0 ? phrase("strength %1", double{moment.score}) : QString(),
                 item.decision == Decision::kept ? QString() : phrase(decisionNames[std::to_underlying(item.decision)]),
                 phrase("%1", oneLine(item.tags, 200))}),
            reason.replace(0, 1, reason.left(1).toUpper()), phrase("%1", oneLine(item.note, 1000)), QStringList(),
            picture.value_or(QByteArray()));
        for (const Quote& quote : item.quotes)
            entry.quotes << phrase("%1", wordsFor(quote));
    }
    return entries;
}

Result<> ReportBuilder::add(const Reviewed& reviewed, const Job& job)
{
    const auto& [recording, chosen, analysis, quoteSelector, kept, reactions] = reviewed;
    const Chat& chat = quoteSelector.getChat();
    const int seconds = secondsIn(recording.duration());
    std::vector<Lane> lanes{
        {message("Comments").shown(), Lane::Style::sums, commentsPerSecond(chat.comments, seconds)}};
    if (!m_terms.empty()) {
        const ChatIndex index(chat);
        for (const std::string& term : m_terms)
            lanes.push_back({"“" + oneLine(term, 24) + "”", Lane::Style::sums, index.find(term).perSecond(seconds)});
    }
    UPROAR_TRY(tables, m_workspace.project.seriesOf(recording.id));
    for (const Series& series : tables)
        lanes.push_back(laneOf(series, seconds));
    std::map<QString, double>& totals = m_totals.emplace_back();
    for (const Lane& lane : std::span(lanes).subspan(1, m_terms.size()))
        totals[phrase("%1", lane.name)] = std::ranges::fold_left(lane.values, 0.0, std::plus());
    for (const Series& series : tables)
        totals[phrase("%1", oneLine(series.name, 24))]
            = std::ranges::fold_left(series.sums | std::views::values, 0.0, std::plus());

    const std::span<const Comment> comments = commentsIn(chat.comments, {{}, recording.duration()});
    std::set<std::string_view> chatters(std::from_range, comments | std::views::transform(&Comment::sender));
    chatters.erase("");
    const double minutes = std::max(toSeconds(recording.duration()), 1.0) / 60;
    const QString name = phrase("%1", oneLine(recording.name, 200));
    m_report.tables.front().emplace_back(
        QStringList{name, phrase("%1", clockText(recording.duration())), figure(static_cast<double>(comments.size())),
                    figure(static_cast<double>(comments.size()) / minutes, 1),
                    chatters.empty() ? QStringLiteral("–") : figure(static_cast<double>(chatters.size())),
                    figure(60 * reactions / minutes, 1), figure(kept)});

    UPROAR_TRY(entries, entriesOf(reviewed, job));
    std::vector<TimeSpan> spans;
    spans.reserve(chosen.moments.size());
    for (const QuotedMoment& item : chosen.moments)
        spans.push_back(item.moment.span);
    m_report.streams.push_back(
        {name,
         joinedFacts({phrase("%1", oneLine(chosen.channel)),
                      chosen.start ? phrase("%1", localText(*chosen.start).substr(0, 16)) : QString(),
                      phrase("%1 long", clockText(recording.duration())),
                      phrase(std::array{"no moments", "1 moment", "%1 moments"}[std::min<std::size_t>(spans.size(), 2)],
                             spans.size())}),
         encodedAs("PNG", reportTimelineOf(recording.duration(), analysis, spans, lanes)), std::move(entries)});
    m_length += recording.duration();
    m_moments += spans.size();
    return {};
}

Result<ClientReport> ReportBuilder::finish(const MomentRequest& request, const std::string& title)
{
    std::set<QString> headings;
    for (const std::map<QString, double>& totals : m_totals)
        headings.insert_range(totals | std::views::keys);
    constexpr std::size_t mostColumns = 6; // that fit on a page
    for (const auto columns : headings | std::views::chunk(mostColumns)) {
        ClientReport::Table table;
        for (const QStringList& row : std::as_const(m_report.tables.front()))
            table << QStringList{row.front()};
        for (const QString& heading : columns) {
            table.front() << heading;
            for (const auto& [index, totals] : std::views::enumerate(m_totals)) {
                const auto total = totals.find(heading);
                table[index + 1] << (total == totals.end()
                                         ? QStringLiteral("–")
                                         : figure(total->second, total->second == std::round(total->second) ? 0 : 2));
            }
        }
        m_report.tables.push_back(table);
    }
    UPROAR_TRY(model, modelUsedIn(m_workspace.project));
    UPROAR_TRY(mutes, m_workspace.project.mutes());
    m_report.language = QString::fromUtf8(languageTags[std::to_underlying(spokenLanguage())]);
    m_report.title = phrase("%1", oneLine(title));
    m_report.summary = joinedFacts({phrase(m_totals.size() == 1 ? "1 stream" : "%1 streams", m_totals.size()),
                                    phrase("%1 in all", clockText(m_length)),
                                    phrase(m_moments == 1 ? "1 moment" : "%1 moments", m_moments)});
    m_report.comparisonHeading = phrase(m_totals.size() == 1 ? "In figures" : "The streams compared");
    m_report.methodHeading = phrase("How this was made");
    m_report.method
        = {phrase("Uproar predicts each second of the picture and the chat from the seconds before it. RE_IA is how "
                  "far it was off. A moment is a burst of chat that chance does not explain, moved back to "
                  "when its cause was on screen. Strength ranks the moments of one stream."),
           model};
    if (mutes != Mutes())
        m_report.method << phrase("Left out of the scores and of all counts: muted words (%1) and senders (%2).",
                                  mutes.words.size(), mutes.senders.size());
    if (!request.namesViewers)
        m_report.method << phrase("Senders are left out, and “@…” stands for a viewer's name in a comment.");
    return std::move(m_report);
}

} // namespace uproar
