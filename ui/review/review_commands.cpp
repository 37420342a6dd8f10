#include "ui/review/review_commands.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "workflow/model_record.h"
#include "workflow/typed_text.h"

namespace uproar {

ReviewCommands::ReviewCommands(Session& session, Review& review, const LabelDocument& document, Player& player,
                               Commands& commands, QWidget* window)
    : m_session(session)
    , m_review(review)
    , m_document(document)
    , m_player(player)
    , m_window(window)
{
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys, std::function<void()> run) {
        QAction* action = commands.add(Commands::review, text, keys, std::move(run));
        action->setAutoRepeat(false);
        return action;
    };
    add(tr("Play the moment again"), {Qt::Key_W}, [this] { m_playback.playNeighbour(0); });
    playAll = add(tr("Play all"), {Qt::SHIFT | Qt::Key_Space}, [this] { m_playback.playAll(); });
    keep = add(tr("Keep"), {Qt::SHIFT | Qt::Key_Y}, [this] { decide(Decision::kept); });
    add(tr("Keep and play the next"), {Qt::Key_Y, Qt::Key_R}, [this] { decideAndAdvance(Decision::kept); });
    skip = add(tr("Skip"), {Qt::Key_S}, [this] { decideAndAdvance(Decision::skipped); });
    reject = add(tr("Not a reaction"), {Qt::Key_X}, [this] { decideAndAdvance(Decision::rejected); });
    playNext = add(tr("Play the next unreviewed"), {}, [this] {
        if (!playNextUnreviewed(false) && !playNextUnreviewed(true))
            reportReviewFinished();
    });
    playNext->setIconText(tr("Next"));
    add(tr("It starts here"), {Qt::Key_I}, [this] { markStart(); });
    add(tr("It ends here"), {Qt::Key_O}, [this] { markEnd(); });
    editTags = add(tr("Tag…"), {Qt::Key_T},
                   [this] { write(tr("Tags"), tr("Tags for the moment at %1, parted by commas:"), &Verdict::tags); });
    editNote = add(tr("Note…"), {Qt::Key_N},
                   [this] { write(tr("Note"), tr("A note on the moment at %1. Reports show it."), &Verdict::note); });
    withdraw = add(tr("Withdraw the verdict"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] {
        const auto clear = [](Verdict& verdict) {
            verdict = {.id = verdict.id, .recording = verdict.recording, .moment = verdict.moment};
        };
        if (const std::optional<ReviewItem> item = target(); item && !item->isBlank() && change(*item, clear))
            Q_EMIT said(tr("Withdrew what was said of the moment at %1. Ctrl+Z brings it back.")
                            .arg(qText(item->moment.span.begin)));
    });
    add(tr("Undo"), {Qt::CTRL | Qt::Key_Z}, [this] { showStep(m_review.undo()); });
    add(tr("Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, [this] { showStep(m_review.redo()); });
    connect(&session, &Session::recordingClosing, this, &ReviewCommands::dropPending);
}

void ReviewCommands::dropPending()
{
    m_start.reset();
    m_playback.stop();
    m_review.select(-1);
}

std::optional<ReviewItem> ReviewCommands::target()
{
    if (m_review.current() >= 0)
        return m_review.shown()[m_review.current()];
    Q_EMIT said(tr("Go to a moment first. Down plays the next."));
    return std::nullopt;
}

std::optional<ReviewItem> ReviewCommands::nearby() const
{
    if (m_review.current() < 0 || !m_playback.isNear(m_review.shown()[m_review.current()]))
        return std::nullopt;
    return m_review.shown()[m_review.current()];
}

bool ReviewCommands::change(const Verdict& before, const std::function<void(Verdict&)>& edit)
{
    Verdict after = before;
    edit(after);
    if (after == before)
        return true;
    after.author = m_document.assessor();
    return m_review.change(before, after);
}

bool ReviewCommands::decide(Decision decision)
{
    const std::optional<ReviewItem> item = target();
    return item && change(*item, [decision](Verdict& verdict) { verdict.decision = decision; });
}

void ReviewCommands::decideAndAdvance(Decision decision)
{
    const std::optional<ReviewItem> item = target();
    if (!item || !decide(decision) || m_session.recording().isLive())
        return;
    if (!playNextUnreviewed(item->isCandidate) && item->decision == Decision::open)
        reportReviewFinished();
}

bool ReviewCommands::playNextUnreviewed(bool includesCandidates)
{
    const std::vector<ReviewItem>& items = m_review.shown();
    const int count = static_cast<int>(items.size());
    for (int step = 1; step <= count; ++step) {
        const int row = (m_review.current() + step) % count;
        if (row != m_review.current() && items[row].decision == Decision::open
            && (includesCandidates || !items[row].isCandidate)) {
            m_playback.play(row);
            return true;
        }
    }
    return false;
}

void ReviewCommands::reportReviewFinished()
{
    m_playback.stop();
    m_player.setPlaying(false);
    if (m_review.current() >= 0 && m_review.shown()[m_review.current()].decision == Decision::open) {
        Q_EMIT said(tr("This is the last one to review."));
        return;
    }
    Q_EMIT said(tr("All of these are reviewed, and %L1 kept. E exports, ] shows more, and U opens the next recording.")
                    .arg(std::ranges::count(m_review.all(), Decision::kept, &ReviewItem::decision)));
}

std::chrono::seconds ReviewCommands::getChatDelay() const
{
    const std::vector<ModelVersion>& models = m_session.models();
    const auto active = std::ranges::find_if(models, &ModelVersion::isActive);
    return std::chrono::seconds((active == models.end() ? ModelRecord() : ModelRecord::of(*active)).delaySeconds);
}

void ReviewCommands::trim(const ReviewItem& item, TimeSpan span)
{
    change(item, [span](Verdict& verdict) {
        verdict.moment.span = span;
        verdict.isTrimmed = true;
    });
}

void ReviewCommands::markStart()
{
    const MediaTime time = m_player.shown().begin;
    if (const std::optional<ReviewItem> item = nearby(); item && !m_start && time < item->moment.span.end) {
        trim(*item, {time, item->moment.span.end});
    } else if (!m_session.recording().id.empty()) {
        m_start = time;
        m_playback.stop();
        Q_EMIT said(tr("A moment of your own begins at %1. O ends it, and Esc drops it.").arg(qText(time)));
    }
}

void ReviewCommands::markEnd()
{
    const MediaTime time = m_player.shown().end;
    const std::optional<ReviewItem> item = nearby();
    if (m_start && time > *m_start) {
        const TimeSpan span{*m_start, time};
        const Moment own{
            .span = span, .eruption = {span.begin, span.end + getChatDelay()}, .reason = {message(ownMomentReason)}};
        if (change({.recording = m_session.recording().id, .moment = own}, [](Verdict& verdict) {
                verdict.decision = Decision::kept;
                verdict.isTrimmed = true;
            })) {
            m_start.reset();
            m_review.select(own);
            Q_EMIT said(tr("Kept %1 – %2.").arg(qText(span.begin), qText(span.end)));
        }
    } else if (!m_start && item && time > item->moment.span.begin) {
        trim(*item, {item->moment.span.begin, time});
    } else {
        Q_EMIT said(tr("Press I where the moment begins, then O where it ends."));
    }
}

void ReviewCommands::write(const QString& title, const QString& prompt, std::string Verdict::* field)
{
    const std::optional<ReviewItem> item = target();
    if (!item)
        return;
    const bool wasPlaying = m_player.isPlaying();
    m_player.setPlaying(false);
    askText(m_window, title, prompt.arg(qText(item->moment.span.begin)), qText((*item).*field),
            [=, this](const QString& text) -> Result<> {
                const std::string typed = text.trimmed().toStdString();
                if (!change(*item, [&](Verdict& verdict) {
                        verdict.*field = field == &Verdict::tags ? parseTags(typed) : typed;
                    }))
                    return failure("It could not be saved");
                m_player.setPlaying(wasPlaying);
                return {};
            });
}

void ReviewCommands::showStep(const std::optional<Verdict>& verdict)
{
    if (!verdict)
        return;
    m_playback.stop();
    m_player.setPlaying(false);
    m_player.seek(verdict->moment.span.begin);
    m_review.select(verdict->moment);
}

} // namespace uproar
