#pragma once

#include "ui/shell/session.h"
#include "workflow/label_edits.h"

namespace uproar {

/// The open recording's marks, as the project file has them, and one person's view of them. An edit is committed before
/// it shows.
class LabelDocument : public QObject {
    Q_OBJECT
public:
    enum class View {
        blind, // the assessor's own marks, without the detector
        assisted, // everything
        rulings, // the ground truth, and what is edited is the rulings
    };

    explicit LabelDocument(Session& session);

    [[nodiscard]] const std::string& assessor() const { return m_assessor; }
    void setAssessor(const std::string& name);
    [[nodiscard]] View view() const { return m_view; }
    void setView(View view);
    [[nodiscard]] bool isBlind() const { return m_view == View::blind; }
    /// Blind, and has never been shown the detector or others' labels on this recording.
    [[nodiscard]] bool countsAsBlind() const { return isBlind() && !m_isExposed; }
    /// The name on the marks that can be edited. Rulings have none.
    [[nodiscard]] std::string author() const { return m_view == View::rulings ? std::string() : m_assessor; }

    /// All three are sorted by time.
    [[nodiscard]] std::vector<Mark> visibleMarks() const;
    [[nodiscard]] std::vector<Mark> ownMarks() const;
    [[nodiscard]] std::vector<Mark> ownLabels() const;
    /// What the assessor has been asked to watch, in any recording.
    [[nodiscard]] const std::vector<Range>& ranges() const { return m_ranges; }
    /// A mark by the author, not saved yet.
    [[nodiscard]] Mark draft(MarkKind kind, TimeSpan span) const;

    /// Where a label has been begun and not ended.
    [[nodiscard]] std::optional<MediaTime> start() const { return m_start; }
    void setStart(std::optional<MediaTime> time);
    [[nodiscard]] const std::string& selected() const { return m_selected; }
    void select(const std::string& id);
    /// The author's selected label, or else the one at `time`.
    [[nodiscard]] std::optional<Mark> target(MediaTime time) const;

    /// A mark that was made blind stays as it is once its author is not.
    [[nodiscard]] bool mayChange(const Mark& mark) const { return mark.isRuling || !mark.blind || countsAsBlind(); }
    /// Commits it as a step of undo, or says why not.
    bool edit(const LabelEdit& edit);
    bool move(const Mark& label, TimeSpan span);
    void undo();
    void redo();

    void reload();
    /// Commits it off the GUI thread, and shows it then. It is no step of undo.
    void saveWatched(const Mark& mark);

Q_SIGNALS:
    void changed();
    void startChanged();
    /// The view has become blind, because the recording that was opened holds blind work of the assessor.
    void blindnessKept();
    /// While the start, the assessor and the view are still the old ones.
    void leaving();

private:
    bool commitAndShow(const LabelEdit& edit);
    void step(std::vector<LabelEdit>& from, std::vector<LabelEdit>& to);
    void forgetEdits();
    void reloadSoon();
    void trackExposure();

    Session& m_session;
    std::string m_recording;
    std::string m_assessor;
    View m_view = View::blind;
    bool m_isExposed = false;
    std::vector<Mark> m_marks;
    std::vector<Range> m_ranges;
    int m_generation = 0; // rises whenever a reading that is under way would be stale
    std::optional<MediaTime> m_start;
    std::string m_selected;
    std::vector<LabelEdit> m_toUndo; // each as it must be committed
    std::vector<LabelEdit> m_toRedo;
};

} // namespace uproar
