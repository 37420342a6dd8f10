#include "detect/scorer.h"

namespace uproar {

Scorer::RunningMean::RunningMean(Distance distance, float lowestScale)
    : m_distance(distance)
    , m_lowestScale(lowestScale)
{
}

float Scorer::RunningMean::errorOf(std::span<const float> features)
{
    constexpr float meanMemory = 30;
    constexpr float scaleMemory = 300;
    if (features.empty())
        return undefined;
    if (m_mean.empty())
        m_mean.assign(features.begin(), features.end());

    const float error = m_distance(m_mean, features);
    ++m_count;
    for (std::size_t index = 0; index < m_mean.size(); ++index)
        m_mean[index] += (features[index] - m_mean[index]) / std::min(m_count, meanMemory);
    // Once the scale has settled, an anomaly may pull on it only so far.
    const float limit = m_count > 10 ? 3 * scale() : error;
    m_scale += (std::min(error, limit) - m_scale) / std::clamp(m_count - 1, 1.0F, scaleMemory);
    return error / scale();
}

Scorer::Scorer(Model model)
    : m_model(std::move(model))
    , m_actionMean(jsDivergence, lowestActionScale)
    , m_audienceMean(distance, lowestAudienceScale)
{
}

void Scorer::add(const Segments& segments, Expectations* expected)
{
    const int first = static_cast<int>(m_reI.size());
    const bool notesMeans = expected != nullptr && !m_model.trained.action;
    if (expected != nullptr)
        *expected = {Matrix(segments.size(), actionSize), Curve(segments.size(), m_model.action.usual)};
    for (int index = 0; index < segments.size(); ++index) {
        if (notesMeans)
            std::ranges::copy(m_actionMean.mean().empty() ? segments.action(index) : m_actionMean.mean(),
                              expected->actions.row(index).begin());
        m_reI.push_back(m_model.trained.action ? undefined : m_actionMean.errorOf(segments.action(index)));
        m_reA.push_back(m_model.trained.audience ? undefined : m_audienceMean.errorOf(segments.audience(index)));
        if (notesMeans)
            expected->usual[index] = m_actionMean.scale();
    }
    if (m_model.trained != Branches{} && segments.size() > 0)
        predict(segments, first, expected != nullptr && !notesMeans ? &expected->actions : nullptr);
}

void Scorer::predict(const Segments& segments, int first, Matrix* actions)
{
    const int reach = m_model.network.shape.reach();
    for (int index = first == 0 ? -reach : 0; index < segments.size(); ++index) // the first segment is its own history
        m_recent.append(segments.action(std::max(index, 0)), segments.audience(std::max(index, 0)));

    // Tiles are always whole and aligned to the stream, because a matrix product's rounding depends on its shape.
    const int waiting = m_recent.size() - reach;
    const int done = waiting / tileSize * tileSize;
    Segments unfinished = Segments().append(m_recent, done, m_recent.size() - done);
    while ((m_recent.size() - reach) % tileSize != 0)
        m_recent.append({}, {});
    std::vector<Example> examples;
    for (int target = reach; target < m_recent.size(); ++target)
        examples.push_back({target, m_model.trained});

    Matrix predicted;
    const std::vector<Errors> errors
        = predictionErrors(m_model.network, m_recent, examples, actions != nullptr ? &predicted : nullptr);
    const int tileStart = first / tileSize * tileSize;
    for (int second = first; second < std::ssize(m_reI); ++second) {
        if (actions != nullptr)
            std::ranges::copy(predicted.row(second - tileStart), actions->row(second - first).begin());
        if (m_model.trained.action)
            m_reI[second] = errors[second - tileStart].action / m_model.action.usual;
        if (m_model.trained.audience)
            m_reA[second] = errors[second - tileStart].audience / m_model.audience.usual;
    }
    m_recent = std::move(unfinished);
}

} // namespace uproar
