#include "neural/mil_kernels.h"

#include "neural/vectorised.h"

#include <algorithm>
#include <cmath>

namespace uproar {
namespace {

constexpr float leak = 0.01F;

} // namespace

UPROAR_VECTORISED void kernels::dropOut(int size, float* values, float share, std::uint32_t counter)
{
    const auto least = static_cast<std::uint32_t>(share * 0x1p32);
    const float gain = 1 / (1 - share);
#pragma omp simd
    for (int at = 0; at < size; ++at) {
        std::uint32_t bits = counter + static_cast<std::uint32_t>(at); // mixed as MurmurHash3 ends
        bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
        bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
        values[at] *= bits >= least ? gain : 0;
    }
}

UPROAR_VECTORISED void kernels::weighRows(int size, float* sum, const float* rows, std::int64_t stride,
                                          std::span<const Term> terms)
{
    std::fill_n(sum, size, 0.0F);
    for (const Term term : terms) {
        const float* row = rows + (term.row * stride);
#pragma omp simd
        for (int at = 0; at < size; ++at)
            sum[at] += term.weight * row[at];
    }
}

UPROAR_VECTORISED float kernels::activateAndNormalise(int size, float* values, const float* bias)
{
    float most = 0;
#pragma omp simd reduction(max : most)
    for (int at = 0; at < size; ++at) {
        const float value = values[at] + bias[at];
        values[at] = std::fmax(value, leak * value);
        most = std::fmax(most, std::fabs(values[at]));
    }
    const float factor = 1 / (most + 1e-5F);
#pragma omp simd
    for (int at = 0; at < size; ++at)
        values[at] *= factor;
    return factor;
}

UPROAR_VECTORISED void kernels::normaliseBackward(int size, float* gradient, const float* normalised, float factor)
{
    float most = 0;
    float along = 0;
#pragma omp simd reduction(max : most) reduction(+ : along)
    for (int at = 0; at < size; ++at) {
        most = std::fmax(most, std::fabs(normalised[at]));
        along += gradient[at] * normalised[at];
    }
#pragma omp simd
    for (int at = 0; at < size; ++at) {
        const float value = normalised[at];
        const float own = gradient[at] - (std::fabs(value) == most ? std::copysign(1.0F, value) * along : 0);
        gradient[at] = own * factor * (value > 0 ? 1 : leak);
    }
}

UPROAR_VECTORISED void kernels::addThroughActivation(int size, float* gradient, const float* normalised,
                                                     const float* weights, float gain)
{
#pragma omp simd
    for (int at = 0; at < size; ++at)
        gradient[at] += gain * weights[at] * (normalised[at] > 0 ? 1 : leak);
}

UPROAR_VECTORISED void kernels::poolPair(int size, float* pooled, const float* earlier, const float* later)
{
#pragma omp simd
    for (int at = 0; at < size; ++at)
        pooled[at] = std::fmax(earlier[at], later[at]);
}

UPROAR_VECTORISED void kernels::poolBackward(int size, float* gradient, const float* pooledGradient, const float* own,
                                             const float* other)
{
#pragma omp simd
    for (int at = 0; at < size; ++at)
        gradient[at] = own[at] >= other[at] ? pooledGradient[at] : 0;
}

} // namespace uproar
