#pragma once

// The element-wise work of the multiple-instance networks.

#include <cstdint>
#include <span>

namespace uproar::kernels {

/// Zeroes `share` of the values and scales up the rest. Which ones follows from `counter` plus their place.
void dropOut(int size, float* values, float share, std::uint32_t counter);

struct Term {
    int row;
    float weight;
};

/// Overwrites `sum` with the weighted rows of `rows`, which lie `stride` apart.
void weighRows(int size, float* sum, const float* rows, std::int64_t stride, std::span<const Term> terms);

/// Adds the bias, applies a leaky ReLU, and divides by the largest magnitude. Returns what it has multiplied by.
[[nodiscard]] float activateAndNormalise(int size, float* values, const float* bias);
/// Replaces the gradient by that of the values before it.
void normaliseBackward(int size, float* gradient, const float* normalised, float factor);

/// Adds to that the gradient of `gain` times the activations' product with `weights`.
void addThroughActivation(int size, float* gradient, const float* normalised, const float* weights, float gain);

void poolPair(int size, float* pooled, const float* earlier, const float* later);
/// Overwrites `gradient` with the pooled one where `own` was what was pooled, and otherwise with zero.
void poolBackward(int size, float* gradient, const float* pooledGradient, const float* own, const float* other);

} // namespace uproar::kernels
