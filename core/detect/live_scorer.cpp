#include "detect/live_scorer.h"

#include <climits>

namespace uproar {
namespace {

/// A fit takes over this many seconds of stream after it began, so that the result does not depend on the machine.
constexpr int fittingSeconds = 30;

} // namespace

LiveScorer::LiveScorer(const std::optional<Model>& model, Branches present, Adapting adapting)
    : m_present(present)
    , m_adapter(model.value_or(Model()), adapting)
    , m_words(m_adapter.start().words)
    , m_audience({m_words.get(), model && adapting == Adapting::yes})
    , m_alerts(m_adapter.start().delaySeconds)
{
    if (!model && adapting == Adapting::yes)
        m_fitsAt = {360, 900, 2700};
}

void LiveScorer::expectChat()
{
    m_present.audience = true;
    m_alerts.startOver();
    m_keptExcitement.resize(static_cast<std::size_t>(m_kept.size()));
}

void LiveScorer::see(const Matrix& rows)
{
    for (int row = 0; row < rows.rows(); ++row) {
        if (m_seen++ >= m_taken) // inside a long gap, the scores do not wait for the picture
            m_actions.emplace_back(std::from_range, rows.row(row));
    }
}

Analysis LiveScorer::advance(const Known& known)
{
    if (m_present.audience) {
        const Audience heard
            = m_audience.advance(known.seconds ? *known.seconds + audienceLookAhead : known.settled, known.gaps,
                                 known.hasAllChat, [&](float weight, float dispersion, const Chat& recent) {
                                     m_alerts.hear(weight, dispersion, recent, known.gaps);
                                 });
        for (int row = 0; row < heard.seconds(); ++row) {
            if (m_audienceRows++ >= m_taken)
                m_heard.push_back({{std::from_range, heard.features.row(row)}, heard.excitement[row]});
        }
        m_uses.append_range(heard.signals.uses);
    }

    Analysis news;
    for (bool hasMore = true; hasMore;) {
        Segments segments;
        Curve excitement;
        while (m_taken < nextFittingStep() && (hasMore = takeSegment(known, segments, excitement))) {}
        score(segments, excitement, known, news);
        if (m_scored == nextFittingStep())
            fitOwnModel();
    }
    std::erase_if(m_uses, [this](const ChatSignals::Use& use) { return use.second < m_scored; });
    news.score = news.reIA;
    news.omega = m_adapter.start().omega;
    news.threshold = m_adapter.start().thresholdFor(m_present);
    news.moments = m_alerts.moments();
    news.driftTests = m_adapter.tests();
    news.driftTrigger = m_adapter.start().driftTrigger;
    return news;
}

/// False if the next one is not complete.
bool LiveScorer::takeSegment(const Known& known, Segments& segments, Curve& excitement)
{
    const std::optional<int> source = pictureFor(m_taken, known.gaps);
    const bool isSettled
        = known.seconds ? m_taken < *known.seconds : source.value_or(m_taken) + segmentReach <= known.settled;
    const bool hasPicture = source && *source < m_seen;
    if (!isSettled || (m_present.audience && m_heard.empty())
        || (m_present.action && source && !hasPicture && !known.hasAllPictures))
        return false;
    segments.append(hasPicture ? m_actions[*source - m_taken] : std::span<const float>(),
                    m_heard.empty() ? std::span<const float>() : m_heard.front().features);
    if (!m_heard.empty()) {
        excitement.push_back(m_heard.front().excitement);
        m_heard.pop_front();
    }
    if (!m_actions.empty())
        m_actions.pop_front();
    ++m_taken;
    return true;
}

void LiveScorer::score(const Segments& segments, const Curve& excitement, const Known& known, Analysis& news)
{
    m_adapter.add(segments, excitement, m_uses);
    if (!m_fitsAt.empty()) {
        m_kept.append(segments, 0, segments.size());
        m_keptExcitement.append_range(excitement);
    }
    const Model& model = m_adapter.start();
    for (; m_scored < m_taken; ++m_scored) {
        const bool isBlank = isUnscored(m_scored, known.gaps);
        const float reI = news.reI.emplace_back(isBlank ? undefined : m_adapter.scorer().reI()[m_scored]);
        const float reA = news.reA.emplace_back(isBlank ? undefined : m_adapter.scorer().reA()[m_scored]);
        news.reIA.push_back(fuse(model.omega, reI, reA));
        if (!m_present.audience)
            m_alerts.see(reI, model.thresholdFor(m_present));
    }
}

int LiveScorer::nextFittingStep() const
{
    return m_fitsAt.empty() ? INT_MAX : m_fitsAt.front() + (m_fitted.valid() ? fittingSeconds : 0);
}

/// Begins a fit, or takes over the one that has been begun.
void LiveScorer::fitOwnModel()
{
    if (!m_fitted.valid()) {
        std::packaged_task<std::optional<Adapter>(std::stop_token)> fit(
            [segments = m_kept, excitement = m_keptExcitement](const std::stop_token& stop) -> std::optional<Adapter> {
                const auto read = [&](int first, int count) { return Segments().append(segments, first, count); };
                Result<Model> model = ownModelOf(read, segments.size(), excitement, {stop});
                if (!model || model->trained == Branches{})
                    return std::nullopt;
                Adapter adapter(std::move(*model));
                adapter.add(segments, excitement, {});
                return adapter;
            });
        m_fitted = fit.get_future();
        m_fitting = std::jthread(std::move(fit));
        return;
    }
    if (std::optional<Adapter> fitted = m_fitted.get()) {
        const std::span<const float> excitement = m_keptExcitement;
        fitted->add(Segments().append(m_kept, m_fitsAt.front(), fittingSeconds),
                    excitement.empty() ? excitement : excitement.last(fittingSeconds), {});
        m_adapter = std::move(*fitted);
    }
    m_fitsAt.pop_front();
    if (m_fitsAt.empty()) {
        m_kept = {};
        m_keptExcitement = Curve();
    }
}

} // namespace uproar
