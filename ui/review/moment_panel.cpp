#include "ui/review/moment_panel.h"

#include "ui/shell/card_list.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

namespace uproar {
namespace {

/// The list of what to show has everything, then the kinds, then the decisions.
Review::Filter withChoice(Review::Filter filter, int index)
{
    constexpr int kinds = momentKindNames.size();
    filter.kind = index > 0 && index <= kinds ? std::optional(static_cast<MomentKind>(index - 1)) : std::nullopt;
    filter.decision = index > kinds ? std::optional(static_cast<Decision>(index - 1 - kinds)) : std::nullopt;
    return filter;
}

} // namespace

MomentPanel::MomentPanel(Session& session, Review& review, ReviewCommands& verdicts, const Library& library,
                         QAction* exporting, Commands& commands)
    : m_session(session)
    , m_review(review)
    , m_library(library)
    , m_heading(plainLabel({}))
    , m_candidateHint(
          hintLabel(tr("No significant moment was found. These weak candidates are the strongest stretches, "
                       "and may be chance. They are exported only if you keep them.")))
    , m_order(new QComboBox)
    , m_kind(new QComboBox)
    , m_count(new QSlider(Qt::Horizontal))
    , m_list(new CardList(tr("Moments"), 2))
{
    m_order->addItems({tr("Best first"), tr("By time")});
    m_order->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_kind->addItems({tr("All kinds"), tr("Reactions"), tr("Picture only"), tr("Raids"), tr("Polls"), tr("Greetings"),
                      tr("Giveaways"), tr("Unreviewed"), tr("Kept"), tr("Skipped"), tr("Not reactions")});
    m_kind->setMaxVisibleItems(m_kind->count());
    for (const auto& [control, name] : {std::pair<QWidget*, QString>(m_order, tr("Order (Z)")),
                                        {m_kind, tr("Kind (C)")},
                                        {m_count, tr("Fewer or more moments ([ and ])")}}) {
        control->setAccessibleName(name);
        control->setToolTip(name);
        control->setFocusPolicy(Qt::TabFocus);
    }
    m_list->setUniformItemSizes(false);
    m_heading->setMinimumWidth(1);
    fillPanel(this, m_heading, {rowOf({m_order, m_kind, m_count}), m_candidateHint}, m_list);
    m_candidateHint->hide();
    addButtons(verdicts, exporting);

    connect(&review, &Review::changed, this, &MomentPanel::refresh);
    connect(&library, &Library::changed, this, &MomentPanel::refresh);
    connect(&m_details, &MomentDetails::arrived, this, &MomentPanel::refresh);
    connect(&session.analysing(), &JobRunner::runningChanged, this, &MomentPanel::refresh);
    connect(&session, &Session::recordingOpened, m_list, &QListView::scrollToTop);
    connect(m_list, &CardList::chosen, &verdicts.playback(), &MomentPlayer::play);
    connect(m_list, &CardList::highlighted, &verdicts.playback(), &MomentPlayer::pauseAt);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this,
            [this, &verdicts](QPoint position) { showCardMenu(verdicts, position); });
    for (const QComboBox* box : {m_order, m_kind})
        connect(box, &QComboBox::currentIndexChanged, this, &MomentPanel::applyControls);
    connect(m_count, &QSlider::valueChanged, this, [this](int count) {
        Review::Filter filter = m_review.filter();
        filter.count = count;
        m_review.setFilter(filter);
    });
    addCommands(commands);
}

void MomentPanel::addButtons(const ReviewCommands& verdicts, QAction* exporting)
{
    QWidget* verdictRow = rowOf({buttonFor(verdicts.keep), buttonFor(verdicts.skip), buttonFor(verdicts.reject),
                                 nullptr, buttonFor(verdicts.playNext)});
    QWidget* toolRow = rowOf({buttonFor(verdicts.editTags), buttonFor(verdicts.editNote), nullptr,
                              buttonFor(verdicts.playAll), buttonFor(exporting)});
    verdictRow->setContentsMargins(8, 4, 8, 2);
    toolRow->setContentsMargins(8, 2, 8, 4);
    for (QWidget* row : {verdictRow, toolRow}) {
        row->setObjectName("verdicts");
        layout()->addWidget(row);
    }
}

/// Highlights the card under `position` first, and pauses so that playback cannot move the highlight.
void MomentPanel::showCardMenu(ReviewCommands& verdicts, QPoint position)
{
    const int row = m_list->indexAt(position).row();
    if (row < 0)
        return;
    verdicts.playback().pauseAt(row);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions({verdicts.keep, verdicts.skip, verdicts.reject});
    menu->addSeparator();
    menu->addActions({verdicts.editTags, verdicts.editNote, verdicts.withdraw});
    menu->popup(m_list->viewport()->mapToGlobal(position));
}

void MomentPanel::addCommands(Commands& commands)
{
    constexpr int step = 5;
    commands.add(Commands::review, tr("Fewer moments"), {Qt::Key_BracketLeft},
                 [this] { m_count->setValue((m_count->value() - 1) / step * step); });
    commands.add(Commands::review, tr("More moments"), {Qt::Key_BracketRight},
                 [this] { m_count->setValue((m_count->value() + step) / step * step); });
    commands.add(Commands::review, tr("Best first, or by time"), {Qt::Key_Z},
                 [this] { m_order->setCurrentIndex(1 - m_order->currentIndex()); });
    commands.add(Commands::review, tr("Show the next kind"), {Qt::Key_C}, [this] {
        int index = m_kind->currentIndex() + 1;
        while (index < m_kind->count()
               && std::ranges::none_of(m_review.all(), std::bind_front(&Review::Filter::admits, withChoice({}, index))))
            ++index;
        m_kind->setCurrentIndex(index % m_kind->count());
    });
}

void MomentPanel::applyControls()
{
    Review::Filter filter = withChoice(m_review.filter(), m_kind->currentIndex());
    filter.isByTime = m_order->currentIndex() == 1;
    m_review.setFilter(filter);
}

void MomentPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

Card MomentPanel::cardOf(const ReviewItem& item) const
{
    const std::array kinds{QString(), tr("picture"), tr("raid"), tr("poll"), tr("greeting"), tr("giveaway")};
    const std::array decisions{QString(), tr("✓ kept"), tr("skipped"), tr("not a reaction")};
    const Moment& moment = item.moment;
    QStringList title{qText(moment.span.begin),
                      tr("%L1 s").arg(toSeconds(moment.span.length()), 0, 'f', item.isTrimmed ? 1 : 0)};
    if (const std::optional<WallTime> start = m_library.entryOf(item.recording).airing.start)
        title << tr("at %1").arg(
            QDateTime::fromMSecsSinceEpoch((start->time_since_epoch() + moment.span.begin).count() / 1000)
                .toString(u"HH:mm"));
    // The comment that was stored with a verdict may have been muted since, so only the detector's stands in.
    const std::optional<std::vector<Quote>> selected = m_details.quotesOf(moment);
    std::vector<Quote> quotes = selected.value_or(std::vector<Quote>());
    if (!selected && (item.rank > 0 || item.isCandidate) && !moment.typicalComment.empty())
        quotes.push_back({.text = moment.typicalComment});
    for (Quote& quote : quotes.size() > 1 ? std::span(quotes) : std::span<Quote>())
        quote.text = fontMetrics().elidedText(qText(excerpt(quote.text)), Qt::ElideRight, 110).toStdString();
    QStringList said{item.tags.empty() ? QString()
                                       : u'#' + qText(item.tags).replace(QStringLiteral(", "), QStringLiteral(" #")),
                     qText(item.note)};
    said.removeAll(QString());
    QString badge = decisions[std::to_underlying(item.decision)];
    if (item.isCandidate)
        badge = badge.isEmpty() ? tr("weak") : tr("weak · %1").arg(badge);
    else if (badge.isEmpty())
        badge = tr("%1 %L2").arg(kinds[std::to_underlying(moment.kind)]).arg(moment.score, 0, 'f', 1).trimmed();
    return {.title = title.join(u" · "),
            .badge = badge,
            .detail = qText(listOf(moment.reason)),
            .badgeRole = item.isUndecidedCandidate() ? role::quiet : roleOf(item),
            .lead = lineOf(quotes),
            .footer = said.join(u" · "),
            .picture = m_details.pictureOf(moment),
            .pictureSize = m_session.recording().video.exists() && !m_session.recording().isLive()
                ? MomentDetails::thumbnailSize
                : QSize()};
}

void MomentPanel::showControls()
{
    const Review::Filter& filter = m_review.filter();
    const std::array<QSignalBlocker, 2> quiet{QSignalBlocker(m_count), QSignalBlocker(m_kind)};
    m_count->setRange(1, std::max(1, static_cast<int>(m_session.analysis()->moments.size())));
    m_count->setValue(filter.count);
    m_count->setEnabled(!m_session.recording().isLive());
    if (!filter.kind && !filter.decision)
        m_kind->setCurrentIndex(0);
    m_order->setItemText(0, m_session.recording().isLive() ? tr("Newest first") : tr("Best first"));
}

void MomentPanel::refresh()
{
    if (!isVisible())
        return;
    const std::vector<ReviewItem>& items = m_review.shown();
    std::vector<Card> cards;
    cards.reserve(items.size());
    for (const ReviewItem& item : items)
        cards.push_back(cardOf(item));
    m_list->setCards(std::move(cards));
    m_list->setCurrentRow(m_review.current());
    showControls();
    showSummary();
}

void MomentPanel::showSummary()
{
    const std::vector<ReviewItem>& items = m_review.shown();
    const auto candidateCount = std::ranges::count_if(items, &ReviewItem::isCandidate);
    const auto momentCount = std::ranges::count(m_review.all(), false, &ReviewItem::isCandidate);
    const auto unreviewedCount = std::ranges::count_if(
        items, [](const ReviewItem& item) { return item.decision == Decision::open && !item.isCandidate; });
    QStringList heading{momentCount == 0 ? tr("Moments")
                                         : tr("Moments · %L1 of %L2 · %L3 to review")
                                               .arg(std::ssize(items) - candidateCount)
                                               .arg(momentCount)
                                               .arg(unreviewedCount)};
    if (candidateCount > 0)
        heading << tr("%L1 weak").arg(candidateCount);
    m_heading->setText(heading.join(u" · "));
    m_candidateHint->setVisible(m_session.analysis()->moments.empty() && !m_session.analysis()->candidates.empty());
    if (!m_review.all().empty())
        m_list->setPlaceholder(tr("There is none of this kind. C shows the next."));
    else if (m_session.recording().isLive())
        m_list->setPlaceholder(tr("Moments appear here as they happen."));
    else if (m_session.analysis()->isComplete)
        m_list->setPlaceholder(tr("Nothing stood out in this recording."));
    else
        m_list->setPlaceholder(m_session.analysing().isRunning() ? tr("Looking for moments…")
                                                                 : tr("Not analysed yet. F5 goes on."));
}

} // namespace uproar
