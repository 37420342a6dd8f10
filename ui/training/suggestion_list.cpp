#include "ui/training/suggestion_list.h"

#include "ui/shell/card_list.h"
#include "ui/shell/job_indicator.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QPushButton>

namespace uproar {

SuggestionList::SuggestionList(Session& session)
    : m_session(session)
    , m_list(new CardList(tr("What to label next"), 1))
{
    QPushButton* button = pushButton(tr("Find stretches"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    m_list->setMinimumHeight(75);
    m_list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    column->addWidget(m_list, 1);
    column->addWidget(rowOf({button, nullptr, new JobIndicator(m_finding, tr("Finding"))}));
    connect(button, &QPushButton::clicked, this, &SuggestionList::find);
    connect(&m_finding, &JobRunner::runningChanged, button, &QWidget::setHidden);
    connect(m_list, &CardList::chosen, this, [this](int row) { Q_EMIT chosen(m_stretches[row].range); });
    const auto clear = [this] {
        m_finding.cancel();
        show({}, tr("The unwatched stretches from which the model would learn most."));
    };
    connect(&session, &Session::projectClosing, this, clear);
    connect(&session, &Session::modelsChanged, this, [this] {
        if (isVisible() && !m_stretches.empty())
            find();
    });
    clear();
}

void SuggestionList::showEvent(QShowEvent* /*event*/)
{
    if (!m_stretches.empty())
        find();
}

void SuggestionList::find()
{
    constexpr std::size_t count = 20;
    m_session.finishWrites();
    m_finding.start(
        [path = m_session.project()->path()](const Job& job) {
            return Workspace::open(path).and_then(
                [&](const Workspace& workspace) { return suggestStretches(workspace, count, job); });
        },
        [this](Result<Suggestions> found) {
            if (!m_session.succeeded(found))
                return;
            m_session.report(found->warnings);
            show(std::move(found->stretches), tr("Everything has been watched."));
        });
}

void SuggestionList::show(std::vector<Suggestion> stretches, const QString& placeholder)
{
    m_stretches = std::move(stretches);
    std::vector<Card> cards;
    cards.reserve(m_stretches.size());
    for (const auto& [range, worth] : m_stretches)
        cards.push_back({m_session.nameOf(range.recording), tr("%L1x the average").arg(worth, 0, 'f', 1),
                         tr("%1 to %2").arg(qText(range.span.begin), qText(range.span.end))});
    m_list->setCards(cards);
    m_list->setPlaceholder(placeholder);
}

} // namespace uproar
