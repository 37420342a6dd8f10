#pragma once

#include "store/cache.h"
#include "workflow/watching.h"

namespace uproar {

/// A video's action features. They live in the cache in pieces of a few minutes, so that memory does not grow with the
/// video and an interrupted pass goes on where it stopped.
class ActionFeatures {
public:
    ActionFeatures(Cache cache, Watching watching);

    /// Hands over every row in order: those in the cache at once, the others as they are decoded.
    [[nodiscard]] Result<> pass(const Job& job, const std::function<void(const Matrix&)>& onRows);

    /// How many rows `pass` has completed.
    [[nodiscard]] int seconds() const { return m_seconds; }
    /// Valid until the next call. Empty from `seconds()` on.
    [[nodiscard]] std::span<const float> row(int second);
    /// Makes what the cache has of a live video that of the finished one.
    void handOver(SourceFile finished) const;
    /// Fails if `row` has found a piece gone from the cache.
    [[nodiscard]] Result<> checkIntact() const;
    [[nodiscard]] const std::vector<Message>& warnings() const { return m_warnings; }

private:
    [[nodiscard]] std::string keyOf(int piece) const;
    [[nodiscard]] std::optional<Matrix> load(int piece) const;
    [[nodiscard]] Result<> save(const Matrix& rows);
    [[nodiscard]] Result<> decodeRest(const Job& job, const std::function<void(const Matrix&)>& onRows);

    Cache m_cache;
    Watching m_watching;
    std::vector<Message> m_warnings;
    int m_seconds = 0;
    int m_loadedPiece = -1;
    Matrix m_loaded;
    bool m_isIntact = true;
};

} // namespace uproar
