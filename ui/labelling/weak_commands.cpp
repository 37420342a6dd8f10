#include "ui/labelling/weak_commands.h"

#include "base/span_set.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "workflow/coverage.h"

namespace uproar {

WeakCommands::WeakCommands(Session& session, LabelDocument& document, Player& player, Commands& commands,
                           QWidget* window)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_window(window)
    , m_actions{
          commands.add(Commands::labels, tr("Something here"), {Qt::Key_Y}, [this] { choose(MarkKind::somewhere); }),
          commands.add(Commands::labels, tr("Nothing here"), {Qt::Key_X}, [this] { choose(MarkKind::watched); })}
{
    for (QAction* action : m_actions)
        action->setAutoRepeat(false);
}

void WeakCommands::setLabelling(bool labelling)
{
    for (QAction* action : m_actions)
        action->setEnabled(labelling);
}

void WeakCommands::choose(MarkKind kind)
{
    if (const std::optional<MediaTime> start = m_document.start()) {
        const auto [begin, end] = std::minmax({*start, m_player.shown().begin});
        if (end - begin >= std::chrono::seconds(1))
            mark(kind, {{{begin, end}}});
        else
            Q_EMIT m_session.newsArrived(tr("Go to the other end of the stretch first."));
        return;
    }
    const Recording& recording = m_session.recording();
    std::vector<TimeSpan> spans = coverageOf(recording, m_document.ranges(), {}).assigned;
    if (recording.id.empty() || spans.empty())
        return;
    if (kind == MarkKind::somewhere) // one anomaly, and not one in each part
        spans = {{spans.front().begin, spans.back().end}};
    m_player.setPlaying(false);
    ask(m_window,
        (kind == MarkKind::somewhere ? tr("Is there something, somewhere from %1 to %2?")
                                     : tr("Is there nothing at all from %1 to %2? It then counts as watched."))
                .arg(qText(spans.front().begin), qText(spans.back().end))
            + u' ' + tr("For a shorter stretch, press I at its start first."),
        {kind == MarkKind::somewhere ? tr("Something here") : tr("Nothing here"), [=, this, id = recording.id] {
             if (id == m_session.recording().id)
                 mark(kind, spans);
         }});
}

void WeakCommands::mark(MarkKind kind, std::span<const TimeSpan> spans)
{
    LabelEdit edit;
    for (const TimeSpan span : spans) {
        for (const Mark& label : kind == MarkKind::watched ? m_document.ownLabels() : std::vector<Mark>()) {
            const bool isWeak = label.kind == MarkKind::somewhere;
            if (const std::vector<TimeSpan> rest = without({{label.span}}, spans); isWeak && rest.size() == 1) {
                if (rest.front() != label.span && !std::ranges::contains(edit.before, label.id, &Mark::id)) {
                    edit.before.push_back(label);
                    edit.after.emplace_back(label).span = rest.front();
                }
            } else if (isWeak || span.contains((label.span.begin + label.span.end) / 2)) {
                Q_EMIT m_session.newsArrived(
                    tr("Your label at %1 says that there is something. Delete it first.").arg(qText(label.span.begin)));
                return;
            }
        }
        edit.after.push_back(m_document.draft(kind, span));
    }
    if (m_document.edit(edit))
        m_document.setStart({});
}

} // namespace uproar
