#include "ui/labelling/label_commands.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "workflow/codebook.h"
#include "workflow/relink.h"

#include <QSettings>

using namespace std::chrono_literals;

namespace uproar {

LabelCommands::LabelCommands(Session& session, LabelDocument& document, Player& player, Commands& commands,
                             QWidget* window)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_window(window)
{
    addMarking(commands);
    addChanging(commands);
    connect(&document, &LabelDocument::changed, this, &LabelCommands::followLoop);
    connect(&document, &LabelDocument::leaving, this, [this] {
        if (!m_document.start())
            m_category.clear();
    });
    connect(&player, &Player::advanced, this, [this] {
        // A few seconds after a label, a key is no longer meant for it.
        if (!m_player.isPlaying() || m_document.selected().empty() || m_lastCheck == secondOf(m_player.now()))
            return;
        m_lastCheck = secondOf(m_player.now());
        if (const std::optional<Mark> label = m_document.target(m_player.now());
            !label || m_player.now() > label->span.end + (3s * m_player.speed()) + reactionDelay())
            m_document.select({});
    });
    connect(&player, &Player::sought, this, [this] {
        const MediaTime now = m_player.now();
        if (const std::optional<Mark> label = m_document.target(now);
            !label || now < label->span.begin - 100ms || now > label->span.end + 100ms)
            m_document.select({});
    });
}

void LabelCommands::addMarking(Commands& commands)
{
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys, std::function<void()> run) {
        QAction* action = commands.add(Commands::labels, text, keys, std::move(run));
        action->setAutoRepeat(false);
        return action;
    };
    add(tr("Mark the start"), {Qt::Key_I}, [this] { markStart(); });
    add(tr("Mark the end"), {Qt::Key_O}, [this] { markEnd(); });
    m_forLabelling << add(tr("Choose the category…"), {Qt::Key_C}, [this] { chooseCategory(); });
    m_note = add(tr("Write a note…"), {Qt::Key_N}, [this] { writeNote(); });
    m_forLabelling << add(tr("Split at the playhead"), {Qt::Key_S}, [this] { split(); });
    m_forLabelling << add(tr("Loop the label"), {Qt::Key_R}, [this] { toggleLoop(); });
    add(tr("Delete the label"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] { remove(); });

    for (const char key : categoryKeys) { // the codebook lists these, so the menu need not
        QAction* action = m_window->addAction({}, static_cast<Qt::Key>(key), this, [this, key] {
            const std::vector<Category>& categories = m_session.study().categories;
            if (const auto found = std::ranges::find(categories, std::string(1, key), &Category::key);
                found != categories.end())
                categorise(found->name);
        });
        action->setAutoRepeat(false);
        m_forLabelling << action;
    }
}

void LabelCommands::addChanging(Commands& commands)
{
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys, MediaTime TimeSpan::* edge, int frames) {
        commands.add(Commands::labels, text, keys, [=, this] { nudge(edge, frames); });
    };
    add(tr("Start a frame earlier"), {Qt::Key_BracketLeft, Qt::CTRL | Qt::Key_Left}, &TimeSpan::begin, -1);
    add(tr("Start a frame later"), {Qt::Key_BracketRight, Qt::CTRL | Qt::Key_Right}, &TimeSpan::begin, 1);
    add(tr("End a frame earlier"), {Qt::Key_BraceLeft, Qt::CTRL | Qt::SHIFT | Qt::Key_Left}, &TimeSpan::end, -1);
    add(tr("End a frame later"), {Qt::Key_BraceRight, Qt::CTRL | Qt::SHIFT | Qt::Key_Right}, &TimeSpan::end, 1);
    commands.add(Commands::labels, tr("Undo"), {Qt::CTRL | Qt::Key_Z}, [this] { m_document.undo(); });
    commands.add(Commands::labels, tr("Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                 [this] { m_document.redo(); });
}

void LabelCommands::dropPending()
{
    m_category.clear();
    m_document.setStart({});
    m_document.select({});
    Q_EMIT m_document.changed();
}

void LabelCommands::setLabelling(bool labelling, bool ruling)
{
    m_note->setEnabled(labelling || ruling);
    for (QAction* action : std::as_const(m_forLabelling))
        action->setEnabled(labelling);
}

std::chrono::milliseconds LabelCommands::reactionDelay()
{
    return std::chrono::milliseconds(QSettings().value("reactionDelay").toInt());
}

void LabelCommands::setReactionDelay(std::chrono::milliseconds delay)
{
    QSettings().setValue("reactionDelay", static_cast<int>(delay.count()));
}

TimeSpan LabelCommands::markedFrame() const
{
    if (!m_player.isPlaying() || reactionDelay() == 0s)
        return m_player.shown();
    return m_player.frameAt(m_player.shown().begin - fromSeconds(toSeconds(reactionDelay()) * m_player.speed()));
}

std::optional<Mark> LabelCommands::target()
{
    std::optional<Mark> label = m_document.target(m_player.now());
    if (!label && m_document.view() == LabelDocument::View::rulings && m_player.loop()) { // the disagreement's ruling
        for (const Mark& mark : m_document.ownMarks()) {
            if (mark.span.overlaps(*m_player.loop()) && (!label || mark.kind == MarkKind::anomaly))
                label = mark;
        }
    }
    if (!label)
        Q_EMIT m_session.newsArrived(
            tr("No label of yours is selected or under the playhead. Up and Down select one."));
    return label;
}

void LabelCommands::markStart()
{
    if (m_session.recording().id.empty())
        return;
    if (isVideoMissing(m_session.recording())) {
        Q_EMIT m_session.newsArrived(tr("This recording's video is missing. Drop it, or its folder, on the window."));
        return;
    }

    const MediaTime time = markedFrame().begin;
    if (const std::optional<MediaTime> old = m_document.start(); old && time > *old + 1s)
        Q_EMIT m_session.newsArrived(
            tr("The start has moved on from %1. What was played in between stays unwatched.").arg(qText(*old)));
    m_document.setStart(time);
}

void LabelCommands::markEnd()
{
    if (!m_document.start()) {
        Q_EMIT m_session.newsArrived(tr("Press I where the action begins, then O where it ends."));
        return;
    }
    const TimeSpan frame = markedFrame();
    const auto [begin, end] = std::minmax({*m_document.start(), frame.begin});
    Mark label = m_document.draft(MarkKind::anomaly, {begin, begin == end ? frame.end : end});
    label.category = m_category;
    // If it cannot be saved, the start is kept for another try.
    if (m_document.edit(m_document.view() == LabelDocument::View::rulings
                            ? rulingOver(m_document.visibleMarks(), label.recording, label.span)
                            : LabelEdit{.after = {label}})) {
        m_category.clear();
        m_document.setStart({});
    }
}

void LabelCommands::remove()
{
    const bool isRuling = m_document.view() == LabelDocument::View::rulings;
    const std::vector<Mark> own = isRuling ? m_document.ownMarks() : m_document.ownLabels();
    const MediaTime now = m_player.now();
    const TimeSpan here = isRuling ? m_player.loop().value_or(TimeSpan{now, now + 1us}) : TimeSpan{now, now + 1us};
    const auto claim = [&](const Mark& mark) {
        return (mark.span.overlaps(here) ? 2 : 0) + (mark.id == m_document.selected() ? 1 : 0);
    };
    const auto found = std::ranges::max_element(own, {}, claim);
    if (found == own.end() || claim(*found) == 0)
        return;
    LabelEdit edit{{*found}};
    if (isRuling) // an anomaly goes with the normal time that was ruled around it
        edit = {withdrawing(own, found->span).before};
    if (m_document.edit(edit))
        Q_EMIT m_session.newsArrived((isRuling ? tr("Withdrew the ruling at %1. Ctrl+Z brings it back.")
                                               : tr("Deleted the label at %1. Ctrl+Z brings it back."))
                                         .arg(qText(found->span.begin)));
}

void LabelCommands::categorise(const std::string& category)
{
    const std::optional<Mark> label = m_document.target(m_player.now());
    if (m_document.start() || !label) {
        m_category = category;
        Q_EMIT m_document.changed();
    } else {
        LabelEdit edit{{*label}, {*label}};
        edit.after[0].category = category;
        m_document.edit(edit);
    }
}

void LabelCommands::chooseCategory()
{

    m_player.setPlaying(false);
    auto* menu = new QMenu(m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Category& category : m_session.study().categories)
        menu->addAction(qText(category.name).replace(u'&', QStringLiteral("&&")) + u'\t' + qText(category.key), this,
                        [this, name = category.name] { categorise(name); });
    menu->addAction(tr("No category"), this, [this] { categorise({}); });
    menu->popup(m_window->mapToGlobal(m_window->rect().center())
                - QPoint(menu->sizeHint().width() / 2, menu->sizeHint().height()));
    menu->setActiveAction(menu->actions().front());
}

void LabelCommands::writeNote()
{
    const std::optional<Mark> label = target();
    if (!label)
        return;
    const bool wasPlaying = m_player.isPlaying();
    m_player.setPlaying(false);
    askText(m_window, tr("Note"), tr("A note on the label at %1:").arg(qText(label->span.begin)), qText(label->note),
            [=, this](const QString& text) -> Result<> {
                LabelEdit edit{{*label}, {*label}};
                edit.after[0].note = text.trimmed().toStdString();
                if (edit.after != edit.before && !m_document.edit(edit))
                    return failure("The note could not be saved");
                m_player.setPlaying(wasPlaying);
                return {};
            });
}

/// Shows the frame at the edge afterwards, unless the label is looping.
void LabelCommands::nudge(MediaTime TimeSpan::* edge, int frames)
{
    const std::optional<Mark> label = target();
    if (!label)
        return;
    TimeSpan span = label->span;
    span.*edge += frames * m_player.frameAt(span.*edge).length();
    if (!m_document.move(*label, span) || m_player.loop())
        return;
    m_player.setPlaying(false);
    m_player.seek(span.*edge);
}

void LabelCommands::split()
{
    const MediaTime time = m_player.shown().begin;
    for (const Mark& label : m_document.ownLabels()) {
        if (label.span.begin < time && time < label.span.end) {
            m_document.edit(splitting(label, time));
            return;
        }
    }
    Q_EMIT m_session.newsArrived(tr("Put the playhead inside a label to split it."));
}

void LabelCommands::toggleLoop()
{
    if (m_player.loop()) {
        m_player.setLoop({});
    } else if (const std::optional<Mark> label = target()) {
        m_looped = label->id;
        m_document.select(label->id);
        m_player.playLoop(label->span);
    }
}

void LabelCommands::followLoop()
{
    if (m_looped.empty())
        return;
    const std::vector<Mark> own = m_document.ownLabels();
    const auto label = std::ranges::find(own, m_looped, &Mark::id);
    if (m_player.loop())
        m_player.setLoop(label != own.end() ? std::optional(label->span) : std::nullopt);
    if (!m_player.loop())
        m_looped.clear();
}

} // namespace uproar
