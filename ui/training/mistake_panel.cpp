#include "ui/training/mistake_panel.h"

#include "ui/shell/card_list.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "ui/training/curve_charts.h"

#include <QCheckBox>
#include <QPushButton>

using namespace std::chrono_literals;

namespace uproar {

MistakePanel::MistakePanel(Session& session, LabelDocument& document, Player& player, ModelCommands& commands,
                           QAction* back)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_commands(commands)
    , m_list(new CardList(tr("Mistakes"), 1))
    , m_chart(new DriftChart)
    , m_driftWords(hintLabel({}))
{
    auto* adapt = new QCheckBox(commands.adapt->text());
    adapt->setFocusPolicy(Qt::TabFocus);
    connect(adapt, &QCheckBox::clicked, commands.adapt, &QAction::trigger);
    connect(commands.adapt, &QAction::toggled, adapt, &QCheckBox::setChecked);
    QPushButton* toFigures = pushButtonFor(back);
    toFigures->setText(tr("Figures"));
    fillPanel(
        this, plainLabel(tr("Drift")),
        {adapt, m_driftWords, m_chart,
         rowOf({plainLabel(tr("Worst mistakes"), "heading"), nullptr, pushButtonFor(commands.evaluate), toFigures})},
        m_list);
    m_list->setPlaceholder(tr("Evaluate lists the labelled moments that the model missed, and its false alarms."));

    connect(m_list, &CardList::chosen, this, &MistakePanel::play);
    connect(&commands, &ModelCommands::evaluationChanged, this, &MistakePanel::showMistakes);
    connect(&session, &Session::analysisChanged, this, &MistakePanel::showDrift);
    showDrift();
}

void MistakePanel::showMistakes()
{
    m_mistakes.clear();
    std::vector<Card> cards;
    const auto add = [&](const std::vector<Mistake>& mistakes, std::size_t rank, const QString& kind,
                         QPalette::ColorRole colour) {
        if (rank >= mistakes.size())
            return;
        const Mistake& mistake = m_mistakes.emplace_back(mistakes[rank]);
        cards.push_back(
            {m_session.nameOf(mistake.recording), kind,
             tr("%1 s long · score %L2").arg(secondsIn(mistake.span.length())).arg(mistake.score, 0, 'f', 1), colour});
    };
    const std::optional<Evaluation>& evaluation = m_commands.evaluation();
    for (std::size_t rank = 0; evaluation && rank < std::max(evaluation->misses.size(), evaluation->falseAlarms.size());
         ++rank) {
        add(evaluation->misses, rank, tr("missed"), role::label);
        add(evaluation->falseAlarms, rank, tr("false alarm"), role::moment);
    }
    m_list->setCards(cards);
}

void MistakePanel::showDrift()
{
    const Analysis& analysis = *m_session.analysis();
    const auto count = [&](DriftTest::Outcome outcome) {
        return std::ranges::count(analysis.driftTests, outcome, &DriftTest::outcome);
    };
    m_chart->setHidden(analysis.driftTests.empty());
    m_chart->plot(analysis);
    if (!analysis.driftTests.empty())
        m_driftWords->setText(tr("Tests: %1 · updates: %2 · refused as harmful: %3")
                                  .arg(analysis.driftTests.size())
                                  .arg(count(DriftTest::Outcome::updated))
                                  .arg(count(DriftTest::Outcome::refused)));
    else
        m_driftWords->setText(
            m_commands.adapt->isChecked() && analysis.isComplete
                ? tr("This recording is too short for a drift test.")
                : tr("If a recording drifts from the model's data, a copy of the model is tuned to it on the way."));
}

void MistakePanel::play(int row)
{
    if (row < 0 || row >= std::ssize(m_mistakes))
        return;
    const Mistake mistake = m_mistakes[row];
    m_list->setCurrentRow(row);
    if (mistake.recording != m_session.recording().id)
        m_session.openRecording(mistake.recording); // which asks before it ends their blindness
    if (m_document.isBlind())
        return;
    m_player.playLoop({mistake.span.begin - 3s, mistake.span.end + 20s}); // through the chat's answer
    Q_EMIT playing(mistake.span);
}

void MistakePanel::jump(int direction)
{
    play(m_list->currentRow() + direction);
}

} // namespace uproar
