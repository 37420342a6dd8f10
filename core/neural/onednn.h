#pragma once

// Private to this module.

#include <oneapi/dnnl/dnnl.hpp>

#include <functional>
#include <span>

namespace uproar::onednn {

/// What one thread brings to a step.
struct Lane {
    dnnl::stream stream;
    std::vector<void*> values; // by their numbers
    std::byte* scratch = nullptr;
};

/// A layer, ready to run. It changes nothing but the lane, so threads share it.
struct Step {
    std::function<void(Lane&)> run;
    std::size_t scratchBytes = 0;
};

[[nodiscard]] inline dnnl::primitive_attr sharable()
{
    dnnl::primitive_attr attributes;
    attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
    return attributes;
}

/// Row-major `values` of these sizes, in the layout and type that a primitive wants.
[[nodiscard]] inline dnnl::memory packed(const dnnl::engine& engine, std::span<const float> values,
                                         const dnnl::memory::desc& wanted)
{
    const dnnl::memory::dims sizes = wanted.get_dims();
    dnnl::memory::dims strides(sizes.size(), 1);
    for (std::size_t axis = sizes.size() - 1; axis > 0; --axis)
        strides[axis - 1] = strides[axis] * sizes[axis];
    dnnl::memory from({sizes, dnnl::memory::data_type::f32, strides}, engine, const_cast<float*>(values.data()));
    dnnl::memory to(wanted, engine);
    dnnl::stream stream(engine);
    dnnl::reorder(from, to).execute(stream, from, to);
    stream.wait();
    return to;
}

} // namespace uproar::onednn
