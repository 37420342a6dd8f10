#pragma once

#include "base/tensor_source.h"

#include <memory>
#include <optional>

namespace uproar {

/// The tensors in a file from `torch.save`, in either of its containers, or in a safetensors file. Nothing in the file
/// is run. For one thread at a time.
class Checkpoint {
public:
    static constexpr std::int64_t largestFile = std::int64_t{1} << 30;

    /// Messages call the file `shownName`, if there is one.
    [[nodiscard]] static Result<Checkpoint> open(const std::string& path, const std::string& shownName = {});

    /// What a trainer has put before `key`, such as "module.", if the file has that key at all.
    [[nodiscard]] std::optional<std::string> prefixOf(std::string_view key) const;
    /// As a `TensorSource`. Values that are not finite fail too.
    [[nodiscard]] Result<std::vector<float>> read(const std::string& key, const TensorShape& shape) const;

private:
    struct State;
    std::shared_ptr<const State> m_state;
};

} // namespace uproar
