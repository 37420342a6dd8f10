#include "ui/library/recording_panel.h"

#include "ui/live/live_bar.h"
#include "ui/shell/card_list.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/coverage.h"

namespace uproar {

RecordingPanel::RecordingPanel(Session& session, LabelDocument& document, LiveStreams& streams, const Library& library,
                               const AnalysisQueue& queue, const Search& search, const LibraryCommands& commands)
    : m_session(session)
    , m_document(document)
    , m_streams(streams)
    , m_library(library)
    , m_queue(queue)
    , m_search(search)
    , m_heading(plainLabel({}, "heading"))
    , m_filter(hintLabel({}))
    , m_filterButton(buttonFor(commands.filter))
    , m_list(new CardList(tr("Recordings"), 1))
{
    m_list->setUniformItemSizes(false);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_filterButton->setObjectName("small");
    fillPanel(this, rowOf({m_heading, nullptr, m_filterButton}), {m_filter}, m_list);
    connect(&session, &Session::recordingsChanged, this, &RecordingPanel::reloadProgress);
    connect(&session, &Session::recordingOpened, this, &RecordingPanel::refresh);
    connect(&session.adding(), &JobRunner::runningChanged, this, &RecordingPanel::reloadProgress);
    connect(&document, &LabelDocument::changed, this, &RecordingPanel::takeFromDocument);
    connect(&streams, &LiveStreams::changed, this, &RecordingPanel::refresh);
    connect(&library, &Library::changed, this, &RecordingPanel::refresh);
    connect(&queue, &AnalysisQueue::changed, this, &RecordingPanel::refresh);
    connect(&search, &Search::counted, this, &RecordingPanel::refresh);
    connect(m_list, &CardList::chosen, this, &RecordingPanel::open);
    connect(m_list, &QWidget::customContextMenuRequested, this, [this, actions = commands.forRecording](QPoint point) {
        if (const QModelIndex index = m_list->indexAt(point); index.isValid() && m_library.isActive()) {
            open(index.row());
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            menu->addActions(actions);
            menu->popup(m_list->mapToGlobal(point));
        }
    });
}

void RecordingPanel::reloadProgress()
{
    m_assessor = m_document.assessor();
    refresh();
    m_session.readSoon([assessor = m_assessor](Project& project) { return coverageOf(project, assessor); },
                       [this](const Result<std::vector<Coverage>>& coverages) {
                           for (const Coverage& coverage : coverages.value_or(std::vector<Coverage>()))
                               m_progress[coverage.recording] = {coverage.seenTime(), coverage.assignedTime()};
                           takeFromDocument();
                           refresh();
                       });
}

void RecordingPanel::takeFromDocument()
{
    if (m_assessor != m_document.assessor()) {
        m_progress.clear();
        reloadProgress();
    }
    if (m_document.view() == LabelDocument::View::rulings)
        return;
    const Coverage coverage = coverageOf(m_session.recording(), m_document.ranges(), m_document.ownMarks());
    const std::pair now(coverage.seenTime(), coverage.assignedTime());
    if (std::exchange(m_progress[coverage.recording], now) != now)
        refresh();
}

Card RecordingPanel::cardOf(const Recording& recording)
{
    const auto [seen, assigned] = m_progress[recording.id];
    QStringList facts{qText(recording.duration()), recording.chat.exists() ? tr("video and chat") : tr("video alone")};
    if (!recording.video.exists() || m_library.entryOf(recording.id).isVideoMissing)
        facts.back() = recording.video.exists() ? tr("video missing") : tr("chat alone");
    if (recording.partCount() > 1)
        facts << tr("%1 parts").arg(recording.partCount());
    Card card{qText(recording.name), seen > MediaTime{} ? tr("%1%").arg(percentOf(seen, assigned)) : QString(),
              facts.join(u" · "), seen == assigned ? role::label : role::quiet};
    if (const LiveStreams::Stream* stream = m_streams.find(recording.id)) {
        card.badge = shortStateOf(*stream);
        card.badgeRole = role::moment;
    } else if (recording.isLive()) {
        card.detail = tr("Being recorded elsewhere");
    } else if (m_library.isActive()) {
        addReview(card, recording);
    }
    return card;
}

void RecordingPanel::addReview(Card& card, const Recording& recording) const
{
    using State = AnalysisQueue::State;
    const Library::Entry& entry = m_library.entryOf(recording.id);
    QStringList aired{entry.airing.day.toString(Qt::ISODate), qText(entry.airing.channel)};
    aired.removeAll(QString());
    card.lead = aired.join(u" · ");
    if (entry.isKeptBlind)
        return;
    card.sparkline = entry.sparkline;
    const std::array states{QString(), m_queue.isPaused() ? tr("paused") : tr("queued"), tr("analysing"), tr("failed")};
    const State state = m_queue.stateOf(recording);
    card.badge = states[std::to_underlying(state)];
    card.badgeRole = state == State::failed ? role::moment : role::quiet;
    if (state == State::none && entry.isPrepared) {
        card.badge = entry.unreviewed > 0 ? tr("%L1 new").arg(entry.unreviewed) : tr("%L1 kept").arg(entry.kept);
        card.badgeRole = entry.unreviewed > 0 ? role::moment : entry.kept > 0 ? role::label : role::quiet;
    }
    if (const auto count = m_search.counts().find(recording.id); count != m_search.counts().end() && count->second > 0)
        card.footer = tr("Mentions: %L1").arg(count->second);
}

QString RecordingPanel::filterText() const
{
    const LibraryFilter& filter = m_library.filter();
    QStringList parts{qText(filter.channel)};
    if (filter.from.isValid())
        parts << tr("from %1").arg(filter.from.toString(Qt::ISODate));
    if (filter.to.isValid())
        parts << tr("to %1").arg(filter.to.toString(Qt::ISODate));
    if (filter.shelf == Shelf::archived)
        parts << tr("archived");
    parts.removeAll(QString());
    return m_library.isActive() ? parts.join(u" · ") : QString();
}

void RecordingPanel::refresh()
{
    std::vector<Card> cards;
    m_rows.clear();
    for (const Recording* recording : m_library.shown()) {
        m_rows.push_back(recording->id);
        cards.push_back(cardOf(*recording));
    }
    m_list->setCards(std::move(cards));
    const auto current = std::ranges::find(m_rows, m_session.recording().id);
    m_list->setCurrentRow(current == m_rows.end() ? -1 : static_cast<int>(current - m_rows.begin()));
    m_list->setPlaceholder(m_library.isActive() ? tr("None is shown. Ctrl+Shift+F changes the filter.") : QString());
    const std::size_t all = m_session.recordings().size();
    m_heading->setText(m_rows.size() == all ? tr("Recordings")
                                            : tr("Recordings · %L1 of %L2").arg(m_rows.size()).arg(all));
    m_filter->setText(filterText());
    m_filter->setHidden(m_filter->text().isEmpty());
    m_filterButton->setVisible(m_library.isActive());
}

void RecordingPanel::open(int row)
{
    if (row >= 0 && row < std::ssize(m_rows) && m_rows[row] != m_session.recording().id)
        m_session.openRecording(std::string(m_rows[row])); // a copy, since the rows are made anew meanwhile
}

void RecordingPanel::jump(int direction)
{
    open(std::max(0, m_list->currentRow() + direction));
}

} // namespace uproar
