#pragma once

#include "text/tokens.h"

#include <array>
#include <cstdint>
#include <unordered_map>

namespace uproar {

constexpr int wordVectorSize = 32;
using WordVector = std::array<float, wordVectorSize>;

/// Models record this name. Any change to the tokens or the hashing needs a new one.
constexpr std::string_view wordVectorsName = "hashed-1";

/// Stored models depend on these values, which rules out std::hash and qHash: neither is the same everywhere.
[[nodiscard]] std::uint64_t stableHash(std::u32string_view text);

/// Vectors from a user's file, in place of the hashed ones.
struct WordTable {
    using Entry = std::array<std::int8_t, wordVectorSize>; // a unit vector, times 127

    std::string name;
    std::unordered_map<std::uint64_t, Entry> entries; // by the word's `stableHash`
};

/// The sum of the words' vectors at unit length, or zero for no words. A word that `table` lacks, as it will most
/// emotes, has its hashed vector: equal words point the same way, similar spellings nearly so, and unrelated ones at
/// about right angles.
[[nodiscard]] WordVector commentVector(const Tokens& tokens, const WordTable* table = nullptr);

/// Adds `weight` times a vector of 1 and -1 that `piece` determines.
void addSigns(WordVector& vector, std::u32string_view piece, float weight);

/// Zero stays zero.
[[nodiscard]] WordVector atUnitLength(WordVector vector);

} // namespace uproar
