#pragma once

#include "base/job.h"
#include "text/word_vectors.h"

namespace uproar {

constexpr int mostListedWords = 200'000;

/// Reads Word2Vec's text or binary format, or fastText's .vec. It keeps the first `mostListedWords` that are one token,
/// which are the commonest, and brings their vectors to `wordVectorSize` by a fixed random projection.
[[nodiscard]] Result<WordTable> readWordVectors(const std::string& path, const Job& job = {});

} // namespace uproar
