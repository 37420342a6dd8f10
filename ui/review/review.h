#pragma once

#include "ui/shell/session.h"

namespace uproar {

/// The open recording's moments with their verdicts, as the analyst has chosen to see them. A verdict is committed
/// before it shows.
class Review : public QObject {
    Q_OBJECT
public:
    struct Filter {
        int count = usualMomentCount;
        std::optional<MomentKind> kind;
        std::optional<Decision> decision;
        bool isByTime = false;

        [[nodiscard]] bool admits(const ReviewItem& item) const;
    };

    explicit Review(Session& session);

    [[nodiscard]] const std::vector<ReviewItem>& all() const { return m_all; }
    [[nodiscard]] const std::vector<ReviewItem>& shown() const { return m_shown; }
    [[nodiscard]] const Filter& filter() const { return m_filter; }
    void setFilter(const Filter& filter);
    /// Outside Review mode all are shown, and none is current.
    void setActive(bool active);
    [[nodiscard]] bool isActive() const { return m_isActive; }
    /// The row in `shown` that the keys act on, or -1.
    [[nodiscard]] int current() const { return m_current; }
    void select(int row);
    /// Does nothing if it is not shown.
    void select(const Moment& moment);

    /// Commits it as a step of undo, or says why not.
    bool change(Verdict before, Verdict after);
    /// Both return the verdict that now holds.
    std::optional<Verdict> undo() { return step(m_toUndo, m_toRedo); }
    std::optional<Verdict> redo() { return step(m_toRedo, m_toUndo); }

Q_SIGNALS:
    void changed();
    void saved();

private:
    using Steps = std::vector<std::pair<Verdict, Verdict>>; // what to commit, and what that replaces

    std::optional<Verdict> step(Steps& from, Steps& to);
    bool commit(const Verdict& verdict);
    void reload();
    /// With `Retention::current`, the current item stays listed even if a verdict has taken it out of the filter.
    enum class Retention { none, current };
    void arrange(Retention retention);
    [[nodiscard]] int rowOf(const Moment& moment) const;

    Session& m_session;
    std::vector<Verdict> m_verdicts;
    std::vector<ReviewItem> m_all;
    std::vector<ReviewItem> m_shown;
    Filter m_filter;
    bool m_isActive = false;
    int m_current = -1;
    bool m_isCurrentRetained = false; // the filter no longer admits it
    Steps m_toUndo;
    Steps m_toRedo;
};

} // namespace uproar
