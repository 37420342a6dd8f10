#include "ui/agreement/queue_panel.h"

#include "ui/shell/card_list.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "ui/study/setup_dialog.h"
#include "workflow/agreement_report.h"
#include "workflow/codebook.h"

#include <QComboBox>
#include <QPushButton>

using namespace std::chrono_literals;

namespace uproar {

QueuePanel::QueuePanel(Session& session, LabelDocument& document, Player& player, Commands& commands, QAction* back)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_heading(plainLabel({}))
    , m_said(wrappedLabel({}))
    , m_vote(new QComboBox)
    , m_list(new CardList(tr("Disagreements"), 1))
    , m_actions{commands.add(Commands::study, tr("Rule it an anomaly"), {Qt::Key_Y}, [this] { rule(true); }),
                commands.add(Commands::study, tr("Rule it normal"), {Qt::Key_X}, [this] { rule(false); })}
{
    QList<QWidget*> buttons;
    for (const auto& [action, text] : {std::pair(m_actions[0], tr("Anomaly (Y)")),
                                       std::pair(m_actions[1], tr("Normal (X)")), std::pair(back, tr("Figures"))}) {
        action->setAutoRepeat(false);
        QPushButton* button = pushButtonFor(action);
        button->setText(text);
        buttons << button;
    }
    m_vote->setAccessibleName(tr("Consensus"));
    m_vote->setToolTip(tr("The consensus where there is no ruling"));
    m_vote->setFocusPolicy(Qt::TabFocus);
    fillPanel(this, m_heading, {rowOf(buttons), m_vote, m_said}, m_list);

    connect(m_list, &CardList::chosen, this, &QueuePanel::play);
    connect(m_list, &CardList::highlighted, this, &QueuePanel::play);
    connect(&document, &LabelDocument::changed, this, &QueuePanel::takeFromDocument);
    connect(&session, &Session::studyChanged, this, [this] { showVoteRules(m_vote, m_session.study()); });
    connect(m_vote, &QComboBox::activated, this, [this] {
        Study study = m_session.study();
        study.vote = chosenVoteRule(m_vote);
        m_session.succeeded(saveStudy(*m_session.project(), study, m_session.study()));
        m_session.refresh();
    });
    end();
}

void QueuePanel::begin(LabelChoice::Round round, MediaTime tolerance)
{
    m_round = round;
    m_tolerance = tolerance;
    for (QAction* action : std::as_const(m_actions))
        action->setEnabled(true);
    m_list->setPlaceholder(tr("Looking for disagreements…"));
    m_session.measuring().start(
        [path = m_session.project()->path(), assessor = m_document.assessor(), round, tolerance](const Job&) {
            return Project::open(path).and_then(
                [&](const Project& project) { return queueFor(project, assessor, round, tolerance); });
        },
        [this](Result<Queue> queue) {
            if (!m_session.succeeded(queue) || !m_actions.front()->isEnabled())
                return;
            m_all = std::move(queue->disagreements);
            m_list->setPlaceholder(tr("No disagreement is left to show."));
            refresh();
            playNextOpen();
            if (queue->withheld > 0)
                Q_EMIT m_session.newsArrived(tr("%1 more are on recordings that %2 is labelling blind. To rule on "
                                                "those, choose another name at the top right.")
                                                 .arg(QString::number(queue->withheld), qText(m_document.assessor())));
        });
}

void QueuePanel::end()
{
    for (QAction* action : std::as_const(m_actions))
        action->setEnabled(false);
    m_all.clear();
    m_current = {};
    showWhatWasSaid();
    refresh();
}

void QueuePanel::takeFromDocument()
{
    const auto isHere = [&](const Disagreement& one) { return one.recording == m_session.recording().id; };
    const auto first = std::ranges::find_if(m_all, isHere);
    if (m_document.view() != LabelDocument::View::rulings || first == m_all.end())
        return;
    const std::vector<Disagreement> now = disagreementsIn(
        inRound(withoutLeftOut(m_document.visibleMarks(), m_session.study()), m_round, m_session.study()), m_tolerance);
    const auto last = std::find_if_not(first, m_all.end(), isHere);
    if (std::ssize(now) != last - first) {
        m_all.insert(m_all.erase(first, last), now.begin(), now.end());
        refresh();
        return;
    }
    for (auto row = static_cast<int>(first - m_all.begin()); const Disagreement& one : now) {
        if (const Disagreement old = std::exchange(m_all[row], one); old != one) {
            m_list->setCard(row, cardOf(one));
            if (one.ruling == Disagreement::Ruling::open && old.ruling != one.ruling && row != currentRow()) // by undo
                QMetaObject::invokeMethod(this, &QueuePanel::play, Qt::QueuedConnection, row);
        }
        ++row;
    }
    showCount();
}

Card QueuePanel::cardOf(const Disagreement& one) const
{
    const std::array badges{tr("open"), tr("ruled normal"), tr("ruled anomaly")};
    const auto namesOf = [](const std::vector<std::string>& names) { return qTexts(names).join(QStringLiteral(", ")); };
    return {qText(one.span.begin) + QStringLiteral("   ") + m_session.nameOf(one.recording),
            badges[std::to_underlying(one.ruling)],
            one.passed.empty() ? tr("%1 · edges differ").arg(namesOf(one.marked))
                               : tr("%1 · not %2").arg(namesOf(one.marked), namesOf(one.passed)),
            one.ruling == Disagreement::Ruling::open ? role::moment : role::quiet};
}

void QueuePanel::refresh()
{
    std::vector<Card> cards(m_all.size());
    std::ranges::transform(m_all, cards.begin(), std::bind_front(&QueuePanel::cardOf, this));
    m_list->setCards(cards);
    m_list->setCurrentRow(currentRow());
    showCount();
}

void QueuePanel::showCount()
{
    m_heading->setText(tr("Disagreements · %L1 of %L2 open").arg(openIn(m_all)).arg(m_all.size()));
}

void QueuePanel::showWhatWasSaid()
{
    QStringList said;
    for (const Mark& mark : m_document.visibleMarks()) {
        QStringList words{qText(excerpt(mark.category)),
                          mark.note.empty() ? QString() : tr("“%1”").arg(qText(excerpt(mark.note)))};
        words.removeAll(QString());
        if (!words.isEmpty() && !mark.isRuling && mark.span.overlaps(m_current.span))
            said << tr("%1: %2").arg(qText(mark.assessor), words.join(u' '));
    }
    m_said->setText(said.mid(0, 8).join(QStringLiteral(" · ")));
    m_said->setHidden(said.isEmpty());
}

int QueuePanel::currentRow() const
{
    const auto found = std::ranges::find_if(m_all, [this](const Disagreement& one) {
        return one.recording == m_current.recording && one.span.overlaps(m_current.span);
    });
    return found == m_all.end() ? -1 : static_cast<int>(found - m_all.begin());
}

void QueuePanel::play(int row)
{
    if (row < 0 || row >= std::ssize(m_all))
        return;
    m_current = {m_all[row].recording, m_all[row].span};
    m_list->setCurrentRow(row);
    if (m_current.recording != m_session.recording().id)
        m_session.openRecording(m_current.recording);
    m_player.playLoop({m_current.span.begin - 3s, m_current.span.end + 2s});
    showWhatWasSaid();
    Q_EMIT playing(m_current.span);
}

void QueuePanel::jump(int direction)
{
    play(currentRow() + direction);
}

void QueuePanel::playNextOpen()
{
    const int count = static_cast<int>(m_all.size());
    for (int step = 1, from = currentRow(); step <= count; ++step) {
        if (m_all[(from + step) % count].ruling == Disagreement::Ruling::open) {
            play((from + step) % count);
            return;
        }
    }
    m_player.setPlaying(false);
    if (count > 0)
        Q_EMIT m_session.newsArrived(tr("Every disagreement has a ruling."));
}

void QueuePanel::rule(bool isAnomaly)
{
    const int row = currentRow();
    if (row < 0 || m_current.recording != m_session.recording().id) {
        Q_EMIT m_session.newsArrived(tr("Choose a disagreement first. Down plays the next."));
        return;
    }
    const Disagreement one = m_all[row];
    if (m_document.edit(ruling(m_document.ownMarks(), one.recording, one.span, isAnomaly ? one.core : TimeSpan())))
        playNextOpen();
}

} // namespace uproar
