#pragma once

#include "ui/shell/session.h"
#include "workflow/suggestions.h"

#include <QWidget>

namespace uproar {

class CardList;

/// "What to label next". It is worked out on request, since that analyses every recording, and kept up from then on.
class SuggestionList : public QWidget {
    Q_OBJECT
public:
    explicit SuggestionList(Session& session);

Q_SIGNALS:
    void chosen(const uproar::Range& range);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void find();
    void show(std::vector<Suggestion> stretches, const QString& placeholder);

    Session& m_session;
    CardList* m_list;
    std::vector<Suggestion> m_stretches;
    JobRunner m_finding{JobRunner::Urgency::background};
};

} // namespace uproar
