#pragma once

#include "base/recipe.h"
#include "neural/clstm.h"

#include <memory>
#include <optional>
#include <string>

namespace uproar {

/// `Trainer`'s steps on one of LibTorch's devices, which holds the segments, the model and Adam's state throughout.
class DeviceTraining {
public:
    virtual ~DeviceTraining() = default;

    /// The errors before the step. Empty if the device has failed.
    [[nodiscard]] virtual std::optional<std::vector<Errors>> step(std::span<const Example> batch, float omega,
                                                                  ActionLoss loss) = 0;
    /// False, with the model untouched, if the device has failed.
    [[nodiscard]] virtual bool copyTo(Clstm& model) const = 0;
};

/// `rates` has one for each parameter. Null if the device cannot take the job.
[[nodiscard]] std::unique_ptr<DeviceTraining> startOnDevice(const std::string& device, const Clstm& start,
                                                            const Segments& segments, std::span<const float> rates);

} // namespace uproar
