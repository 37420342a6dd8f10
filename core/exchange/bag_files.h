#pragma once

#include "base/job.h"
#include "base/matrix.h"

#include <optional>

namespace uproar {

/// Row n of an index describes bag n.
struct BagEntry {
    std::string video;
    bool isTest = false;
    std::optional<bool> isAnomalous; // it may be unknown for a test bag
    int frames = 0; // 0 if unknown
    std::vector<std::pair<int, int>> intervals; // first and last anomalous frames, from 1
};

/// `split` and `anomalous` are needed, and `video`, `frames` and `intervals` are read if they are there.
[[nodiscard]] Result<std::vector<BagEntry>> readBagIndex(const std::string& path);
[[nodiscard]] std::string bagIndexOf(std::span<const BagEntry> entries);

/// A NumPy array of floats: bags by instances by features. It gives `bagSize` rows for each bag.
[[nodiscard]] Result<Matrix> readBags(const std::string& path, const Job& job);
/// What stands before the values of such a file, which are little-endian floats of 32 bits.
[[nodiscard]] std::string bagFileHeadOf(std::size_t bags, int features);

/// The means of `bagSize` equal parts of the rows. Where the rows are fewer, they are repeated.
[[nodiscard]] Matrix bagOf(const Matrix& rows);

} // namespace uproar
