#include "workflow/action_features.h"

#include "detect/motion.h"

#include <utility>

namespace uproar {
namespace {

/// A video's last piece is the one that is shorter than this, and may be empty.
constexpr int pieceSeconds = 256;

} // namespace

ActionFeatures::ActionFeatures(Cache cache, Watching watching)
    : m_cache(std::move(cache))
    , m_watching(std::move(watching))
{
}

std::string ActionFeatures::keyOf(int piece) const
{
    const auto& [video, backbone, region, isMirrored, tape] = m_watching;
    return backbone.id() + '|' + video.fingerprint + '|' + std::to_string(piece)
        + (region.isWhole() ? "" : '|' + region.text()) + (isMirrored ? "|mirrored" : "");
}

std::optional<Matrix> ActionFeatures::load(int piece) const
{
    return m_cache.read(keyOf(piece)).transform([](const std::string& bytes) {
        Matrix rows(static_cast<int>(bytes.size() / (actionSize * sizeof(float))), actionSize);
        std::copy_n(bytes.data(), rows.values().size_bytes(), reinterpret_cast<char*>(rows.values().data()));
        return rows;
    });
}

Result<> ActionFeatures::save(const Matrix& rows)
{
    UPROAR_CHECK(m_cache.write(keyOf(m_seconds / pieceSeconds),
                               {reinterpret_cast<const char*>(rows.values().data()), rows.values().size_bytes()}));
    m_seconds += rows.rows();
    return {};
}

Result<> ActionFeatures::pass(const Job& job, const std::function<void(const Matrix&)>& onRows)
{
    for (m_seconds = 0; m_watching.video.exists();) {
        if (job.isCancelled())
            return cancelled();
        const std::optional<Matrix> rows = load(m_seconds / pieceSeconds);
        if (!rows)
            return decodeRest(job, onRows);
        m_seconds += rows->rows();
        onRows(*rows);
        if (rows->rows() < pieceSeconds)
            break;
    }
    return {};
}

Result<> ActionFeatures::decodeRest(const Job& job, const std::function<void(const Matrix&)>& onRows)
{
    const Message stage = message("Watching the video");
    Matrix piece(0, actionSize);
    UPROAR_CHECK(watch(m_watching, m_seconds, job, m_warnings, [&](const Matrix& rows) -> Result<> {
        for (int row = 0; row < rows.rows(); ++row) {
            piece.append(rows.row(row));
            if (piece.rows() == pieceSeconds)
                UPROAR_CHECK(save(std::exchange(piece, Matrix(0, actionSize))));
            job.report(stage, (m_seconds + piece.rows()) / toSeconds(m_watching.video.end));
        }
        if (rows.rows() > 0)
            onRows(rows);
        return {};
    }));
    return save(piece);
}

std::span<const float> ActionFeatures::row(int second)
{
    if (second >= m_seconds)
        return {};
    if (std::exchange(m_loadedPiece, second / pieceSeconds) != second / pieceSeconds)
        m_loaded = load(m_loadedPiece).value_or(Matrix());
    m_isIntact = m_isIntact && second % pieceSeconds < m_loaded.rows();
    return m_isIntact ? m_loaded.row(second % pieceSeconds) : std::span<const float>();
}

void ActionFeatures::handOver(SourceFile finished) const
{
    const ActionFeatures heir(m_cache, {std::move(finished), m_watching.backbone, m_watching.region});
    for (int piece = 0; m_cache.rename(keyOf(piece), heir.keyOf(piece));)
        ++piece;
}

Result<> ActionFeatures::checkIntact() const
{
    if (!m_isIntact)
        return failure("The cache was cleared while %1 was being analysed. Try again", m_watching.video.path);
    return {};
}

} // namespace uproar
