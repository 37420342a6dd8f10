#include "ui/live/live_bar.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QStyle>

namespace uproar {

LiveBar::LiveBar(Session& session, const Player& player, LiveCommands& live)
    : m_session(session)
    , m_player(player)
    , m_streams(live.streams())
    , m_badge(plainLabel({}, "liveBadge"))
    , m_state(plainLabel({}, "quiet"))
{
    setStyleName(this, "transport");
    m_state->setAccessibleName(tr("State of the stream"));
    m_state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    live.toAlert->setIconText(tr("Last alert"));
    live.stop->setIconText(tr("Stop…"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 8, 0);
    row->setSpacing(4);
    row->addWidget(m_badge, 0, Qt::AlignVCenter);
    row->addSpacing(6);
    row->addWidget(m_state, 1);
    for (QAction* action : {live.toAlert, live.goLive, live.stop})
        row->addWidget(buttonFor(action));
    connect(&m_streams, &LiveStreams::changed, this, &LiveBar::refresh);
    connect(&session, &Session::recordingOpened, this, &LiveBar::refresh);
    hide();
}

void LiveBar::refresh()
{
    const LiveStreams::Stream* stream = m_streams.find(m_session.recording().id);
    setVisible(stream != nullptr);
    if (stream == nullptr)
        return;
    const LiveNews& news = stream->news;
    const bool isAtEdge = m_player.isAtLiveEdge();
    m_badge->setText(isAtEdge ? tr("LIVE") : tr("−%1").arg(qText(m_player.duration() - m_player.now())));
    if (const bool isLit = isAtEdge && !news.trouble; m_badge->property("lit").toBool() != isLit) {
        m_badge->setProperty("lit", isLit);
        m_badge->style()->polish(m_badge);
    }
    QString state = tr("Being recorded");
    if (stream->isStopping)
        state = tr("Finishing the recording…");
    else if (news.trouble)
        state = tr("%1. Trying again…").arg(qText(*news.trouble));
    else if (news.behind > MediaTime{})
        state = tr("The scores are %1 behind, and are catching up from the recording").arg(qText(news.behind));
    m_state->setText(m_state->fontMetrics().elidedText(state, Qt::ElideRight, m_state->width()));
    m_state->setToolTip(plainToolTip(state));
}

QLabel* liveCountLabel(LiveStreams& streams)
{
    QLabel* label = plainLabel({}, "quiet");
    QObject::connect(&streams, &LiveStreams::changed, label, [label, &streams] {
        QStringList parts;
        int recording = 0;
        for (const LiveStreams::Stream* stream : streams.all()) {
            if (stream->news.recording.id.empty())
                parts << LiveBar::tr("Connecting to %1…").arg(qText(excerpt(stream->shownName)));
            else
                ++recording;
        }
        if (recording > 0)
            parts << LiveBar::tr("Live: %1").arg(recording);
        label->setText(parts.join(QStringLiteral("   ·   ")));
    });
    return label;
}

QString shortStateOf(const LiveStreams::Stream& stream)
{
    if (stream.news.trouble)
        return LiveBar::tr("reconnecting");
    return stream.news.behind > MediaTime{} ? LiveBar::tr("catching up") : LiveBar::tr("live");
}

} // namespace uproar
