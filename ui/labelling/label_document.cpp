#include "ui/labelling/label_document.h"

namespace uproar {
namespace {

struct Reading {
    std::vector<Mark> marks;
    std::vector<Range> ranges;
    bool isExposed = false;
};

Result<Reading> read(const Project& project, const std::string& recording, const std::string& assessor)
{
    UPROAR_TRY(marks, project.marks({.recording = recording, .withRulings = true}));
    UPROAR_TRY(ranges, project.rangesOf(assessor));
    UPROAR_TRY(isExposed, project.isExposed(recording, assessor));
    return Reading{std::move(marks), std::move(ranges), isExposed};
}

} // namespace

LabelDocument::LabelDocument(Session& session)
    : m_session(session)
{
    connect(&session, &Session::projectClosing, this, &LabelDocument::forgetEdits);
    connect(&session, &Session::recordingOpened, this, [this] {
        if (m_view != View::rulings) // the queue moves on to other recordings by itself
            forgetEdits();
        m_start.reset();
        reload();
    });
    connect(&session, &Session::refreshed, this, &LabelDocument::reloadSoon);
    connect(&session, &Session::analysisChanged, this, &LabelDocument::trackExposure);
}

void LabelDocument::forgetEdits()
{
    m_toUndo.clear();
    m_toRedo.clear();
}

void LabelDocument::setAssessor(const std::string& name)
{
    if (m_assessor == name)
        return;
    Q_EMIT leaving();
    m_assessor = name;
    forgetEdits(); // one person must not undo another's work
    m_start.reset();
    reload();
}

void LabelDocument::setView(View view)
{
    if (m_view == view)
        return;
    Q_EMIT leaving();
    if (m_view == View::rulings || view == View::rulings) {
        forgetEdits();
        m_start.reset();
    }
    m_view = view;
    trackExposure();
    Q_EMIT changed();
}

void LabelDocument::trackExposure()
{
    const std::string& recording = m_session.recording().id;
    const bool showsHints = !isBlind() && !recording.empty()
        && (!m_session.analysis()->reIA.empty()
            || std::ranges::any_of(m_marks, [this](const Mark& mark) { return mark.assessor != m_assessor; }));
    if (showsHints && !std::exchange(m_isExposed, true))
        m_session.succeeded(m_session.project()->expose(recording, m_assessor));
}

std::vector<Mark> LabelDocument::visibleMarks() const
{
    if (isBlind())
        return ownMarks();
    return m_view == View::rulings ? groundTruthIn(m_marks) : m_marks;
}

std::vector<Mark> LabelDocument::ownMarks() const
{
    std::vector<Mark> marks;
    std::ranges::copy_if(m_marks, std::back_inserter(marks),
                         [name = author()](const Mark& mark) { return mark.assessor == name; });
    return marks;
}

std::vector<Mark> LabelDocument::ownLabels() const
{
    std::vector<Mark> marks = ownMarks();
    std::erase_if(marks, [](const Mark& mark) { return mark.kind == MarkKind::watched; });
    return marks;
}

Mark LabelDocument::draft(MarkKind kind, TimeSpan span) const
{
    return {.id = newId(),
            .recording = m_session.recording().id,
            .assessor = m_assessor,
            .kind = kind,
            .span = span,
            .blind = countsAsBlind()};
}

void LabelDocument::setStart(std::optional<MediaTime> time)
{
    if (m_start && time > m_start)
        Q_EMIT leaving(); // it may have been meant for an end, so the time between stays unwatched
    if (std::exchange(m_start, time) == time)
        return;
    Q_EMIT startChanged();
    Q_EMIT changed();
}

void LabelDocument::select(const std::string& id)
{
    if (std::exchange(m_selected, id) != id)
        Q_EMIT changed();
}

std::optional<Mark> LabelDocument::target(MediaTime time) const
{
    const std::vector<Mark> own = ownLabels();
    auto found = std::ranges::find(own, m_selected, &Mark::id);
    if (found == own.end())
        found = std::ranges::find_if(own, [&](const Mark& mark) { return mark.span.contains(time); });
    return found == own.end() ? std::nullopt : std::optional(*found);
}

bool LabelDocument::commitAndShow(const LabelEdit& edit)
{
    if (!std::ranges::all_of(edit.before, [this](const Mark& mark) { return mayChange(mark); })
        || !std::ranges::all_of(edit.after, [this](const Mark& mark) { return mayChange(mark); })) {
        Q_EMIT m_session.newsArrived(
            tr("That was marked blind, and stays as it is now that you have seen the scores or "
               "other labels. A ruling in Agreement mode overrides it."));
        return false;
    }
    if (!m_session.succeeded(commit(*m_session.project(), edit)))
        return false;
    ++m_generation;
    applyTo(m_marks, edit);
    m_selected
        = !edit.after.empty() && edit.after.back().kind != MarkKind::watched ? edit.after.back().id : std::string();
    Q_EMIT changed();
    return true;
}

bool LabelDocument::edit(const LabelEdit& edit)
{
    if (edit.before == edit.after || !commitAndShow(edit))
        return false;
    m_toUndo.push_back(edit.reversed());
    m_toRedo.clear();
    return true;
}

bool LabelDocument::move(const Mark& label, TimeSpan span)
{
    LabelEdit moving{{label}, {label}};
    moving.after[0].span = {std::max(span.begin, MediaTime{}),
                            std::min(span.end, std::max(label.span.end, m_session.recording().duration()))};
    return moving.after[0].span.length() > MediaTime{} && edit(moving);
}

void LabelDocument::step(std::vector<LabelEdit>& from, std::vector<LabelEdit>& to)
{
    if (from.empty())
        return;
    const LabelEdit edit = from.back();
    if (const std::string& recording = (edit.before.empty() ? edit.after : edit.before).front().recording;
        recording != m_session.recording().id)
        m_session.openRecording(recording);
    if (!commitAndShow(edit))
        return;
    from.pop_back();
    to.push_back(edit.reversed());
}

void LabelDocument::undo()
{
    step(m_toUndo, m_toRedo);
}

void LabelDocument::redo()
{
    step(m_toRedo, m_toUndo);
}

void LabelDocument::reload()
{
    ++m_generation;
    const std::string& recording = m_session.recording().id;
    Result<Reading> reading = recording.empty() ? Reading() : read(*m_session.project(), recording, m_assessor);
    if (!m_session.succeeded(reading))
        reading = Reading{.isExposed = true};
    m_marks = std::move(reading->marks);
    m_ranges = std::move(reading->ranges);
    m_isExposed = reading->isExposed;
    if (std::exchange(m_recording, recording) != recording && !isBlind() && !m_isExposed
        && hasBlindWork(m_assessor, recording, m_marks, m_ranges)) {
        m_view = View::blind;
        forgetEdits();
        Q_EMIT blindnessKept();
    }
    trackExposure();
    Q_EMIT changed();
}

void LabelDocument::reloadSoon()
{
    if (m_session.recording().id.empty())
        return;
    m_session.readSoon(
        [recording = m_session.recording().id, assessor = m_assessor](Project& project) {
            return read(project, recording, assessor);
        },
        [this, generation = m_generation](Result<Reading> reading) {
            if (generation != m_generation || !m_session.succeeded(reading)
                || (reading->marks == m_marks && reading->ranges == m_ranges && reading->isExposed == m_isExposed))
                return;
            m_marks = std::move(reading->marks);
            m_ranges = std::move(reading->ranges);
            m_isExposed = m_isExposed || reading->isExposed;
            trackExposure();
            Q_EMIT changed();
        });
}

void LabelDocument::saveWatched(const Mark& mark)
{
    m_session.writeSoon([mark](Project& project) { return commit(project, {.after = {mark}}); },
                        [this, mark, generation = m_generation] {
                            if (generation != m_generation) {
                                reloadSoon();
                                return;
                            }
                            applyTo(m_marks, {.after = {mark}});
                            Q_EMIT changed();
                        });
}

} // namespace uproar
