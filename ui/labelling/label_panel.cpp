#include "ui/labelling/label_panel.h"

#include "ui/shell/card_list.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/coverage.h"

#include <QCheckBox>
#include <QComboBox>

namespace uproar {

LabelPanel::LabelPanel(Session& session, LabelDocument& document, Player& player, const LabelCommands& commands,
                       QAction* assisted)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_commands(commands)
    , m_heading(plainLabel({}))
    , m_hint(hintLabel({}))
    , m_list(new CardList(tr("Your labels"), 1))
{
    auto* assist = new QCheckBox(tr("Assisted"));
    assist->setToolTip(
        tr("Shows the detector and other people's labels. Assisted labels train the model, but are not ground truth."));
    assist->setFocusPolicy(Qt::TabFocus);
    connect(assist, &QCheckBox::clicked, assisted, &QAction::trigger);
    connect(assisted, &QAction::changed, assist, [assist, assisted] { assist->setChecked(assisted->isChecked()); });
    connect(&session, &Session::projectOpened, assist,
            [assist, &session] { assist->setVisible(session.assignee().empty()); });

    auto* delay = new QComboBox;
    delay->setAccessibleName(tr("Reaction delay"));
    delay->setToolTip(tr("Moves marks that you make during playback back by the time that you take to react"));
    delay->setFocusPolicy(Qt::TabFocus);
    delay->addItem(tr("No reaction delay"), 0);
    for (const int milliseconds : {200, 300, 400, 500, 750, 1000, 1500, 2000})
        delay->addItem(tr("Delay %L1 s").arg(milliseconds / 1000.0), milliseconds);
    delay->setCurrentIndex(delay->findData(static_cast<int>(LabelCommands::reactionDelay().count())));
    connect(delay, &QComboBox::activated, this,
            [delay] { LabelCommands::setReactionDelay(std::chrono::milliseconds(delay->currentData().toInt())); });

    m_hint->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_hint->setAlignment(Qt::AlignTop);
    fillPanel(this, m_heading, {m_hint, rowOf({delay, nullptr, assist})}, m_list);
    connect(&document, &LabelDocument::changed, this, &LabelPanel::refresh);
    connect(&session, &Session::studyChanged, this, &LabelPanel::refresh);
    connect(m_list, &CardList::chosen, this, &LabelPanel::goTo);
    connect(m_list, &CardList::highlighted, this, &LabelPanel::goTo);
}

void LabelPanel::refresh()
{
    const QString assisted = tr("assisted");
    const QString seconds = tr("%L1 s");
    std::vector<Card> cards;
    int selected = -1;
    for (const Mark& mark : m_document.ownLabels()) {
        selected = mark.id == m_document.selected() ? static_cast<int>(cards.size()) : selected;
        QStringList details{mark.kind == MarkKind::somewhere ? tr("something here")
                                                             : seconds.arg(toSeconds(mark.span.length()), 0, 'f', 1),
                            qText(mark.category), qText(mark.note).simplified()};
        details.removeAll(QString());
        cards.push_back({qText(mark.span.begin, Precision::milliseconds) + QStringLiteral(" – ")
                             + qText(mark.span.end, Precision::milliseconds),
                         mark.blind ? QString() : assisted, details.join(QStringLiteral(" · ")), role::moment,
                         colourOf(mark, m_session.study().categories)});
    }
    m_list->setCards(cards);
    m_list->setCurrentRow(selected);

    const Coverage coverage = coverageOf(m_session.recording(), m_document.ranges(), m_document.ownMarks());
    m_heading->setText(
        tr("Your labels · %1 of %2 watched").arg(qText(coverage.seenTime()), qText(coverage.assignedTime())));
    showHint();
}

void LabelPanel::showHint()
{
    const QString category = qText(excerpt(m_commands.pendingCategory()));
    if (const std::optional<MediaTime> start = m_document.start())
        m_hint->setText((category.isEmpty()
                             ? tr("Begun at %1.").arg(qText(*start, Precision::milliseconds))
                             : tr("Begun at %1, as %2.").arg(qText(*start, Precision::milliseconds), category))
                        + u' '
                        + tr("Press O where it ends, or Esc to drop it. For a whole stretch, Y says “something here” "
                             "and X “nothing here”."));
    else if (!category.isEmpty())
        m_hint->setText(tr("The next label will be %1. Press I where it begins.").arg(category));
    else if (m_list->currentRow() >= 0)
        m_hint->setText(tr("A category's key sets its category.\n[ ] nudge its start, { } its end.\nN writes a note, S "
                           "splits, R loops."));
    else if (m_document.isBlind() && !m_document.countsAsBlind())
        m_hint->setText(tr("Press I and O around what is to be marked. You have seen this recording's scores, so your "
                           "labels on it count as assisted."));
    else
        m_hint->setText(tr("Press I where it begins and O where it ends. What you watch and leave unmarked counts as "
                           "normal; W takes that back."));
}

void LabelPanel::goTo(int row)
{
    const Mark mark = m_document.ownLabels().at(row);
    m_player.seek(mark.span.begin);
    m_document.select(mark.id);
}

void LabelPanel::jump(int direction)
{
    std::vector<MediaTime> starts;
    for (const Mark& mark : m_document.ownLabels())
        starts.push_back(mark.span.begin);
    if (const std::optional<int> row = neighbourOf(m_player, starts, direction))
        goTo(*row);
}

} // namespace uproar
