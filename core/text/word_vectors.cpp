#include "text/word_vectors.h"

#include <cmath>
#include <cstdint>
#include <numeric>

namespace uproar {

std::uint64_t stableHash(std::u32string_view text)
{
    std::uint64_t hash = text.size();
    for (const char32_t point : text) {
        hash = (hash ^ point) * 0x9E3779B97F4A7C15ULL;
        hash = (hash ^ (hash >> 29U)) * 0xBF58476D1CE4E5B9ULL;
        hash ^= hash >> 32U;
    }
    return hash;
}

void addSigns(WordVector& vector, std::u32string_view piece, float weight)
{
    std::uint64_t bits = stableHash(piece);
    for (float& value : vector) {
        value += weight * ((static_cast<float>(bits & 1U) * 2) - 1);
        bits >>= 1U;
    }
}

WordVector atUnitLength(WordVector vector)
{
    const float length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
    for (float& value : vector)
        value = length > 0 ? value / length : 0;
    return vector;
}

WordVector commentVector(const Tokens& tokens, const WordTable* table)
{
    WordVector vector{};
    const auto addListed = [&](std::u32string_view word) {
        constexpr float likeHashed = 8.0F / 127; // a hashed word with its trigrams is about 8 long
        const auto found = table->entries.find(stableHash(word));
        for (int index = 0; index < wordVectorSize && found != table->entries.end(); ++index)
            vector[index] += likeHashed * static_cast<float>(found->second[index]);
        return found != table->entries.end();
    };
    for (const std::u32string_view word : tokens.words) {
        if (table != nullptr && addListed(word))
            continue;
        addSigns(vector, word, 1);
        for (std::size_t at = 0; at + 3 <= word.size(); ++at)
            addSigns(vector, word.substr(at, 3), 1 / std::sqrt(static_cast<float>(word.size() - 2)));
    }
    return atUnitLength(vector);
}

} // namespace uproar
