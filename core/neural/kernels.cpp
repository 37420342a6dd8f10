#include "neural/kernels.h"

#include "neural/clstm.h"
#include "neural/vectorised.h"

#include <cmath>

namespace uproar {
namespace {

constexpr float tiny = 1e-20F; // keeps log away from zero

[[gnu::always_inline]] inline float sigmoid(float value)
{
    return 1 / (1 + std::exp(-std::fmin(std::fmax(value, -40.0F), 40.0F)));
}

[[gnu::always_inline]] inline float squash(float value)
{
    return (2 * sigmoid(2 * value)) - 1; // tanh
}

} // namespace

UPROAR_VECTORISED void kernels::cellForward(int size, float* gates, const float* projected, const float* previousCell,
                                            float* cell, float* squashedCell, float* hidden)
{
    float* forget = gates + size;
    float* candidate = forget + size;
    float* output = candidate + size;
#pragma omp simd
    for (int at = 0; at < 2 * size; ++at)
        gates[at] = sigmoid(gates[at] + projected[at]);
#pragma omp simd
    for (int at = 0; at < size; ++at)
        candidate[at] = squash(candidate[at] + projected[(2 * size) + at]);
#pragma omp simd
    for (int at = 0; at < size; ++at)
        output[at] = sigmoid(output[at] + projected[(3 * size) + at]);
#pragma omp simd
    for (int at = 0; at < size; ++at) {
        cell[at] = (gates[at] * candidate[at]) + (forget[at] * previousCell[at]);
        squashedCell[at] = squash(cell[at]);
        hidden[at] = output[at] * squashedCell[at];
    }
}

UPROAR_VECTORISED void kernels::cellBackward(int size, float* gates, const float* previousCell,
                                             const float* squashedCell, const float* hiddenGradient,
                                             float* cellGradient, float* projectedGradient)
{
#pragma omp simd
    for (int at = 0; at < size; ++at) {
        const float input = gates[at];
        const float forget = gates[size + at];
        const float candidate = gates[(2 * size) + at];
        const float output = gates[(3 * size) + at];
        const float byCell
            = cellGradient[at] + (hiddenGradient[at] * output * (1 - (squashedCell[at] * squashedCell[at])));
        gates[at] = byCell * candidate * input * (1 - input);
        gates[size + at] = byCell * previousCell[at] * forget * (1 - forget);
        gates[(2 * size) + at] = byCell * input * (1 - (candidate * candidate));
        gates[(3 * size) + at] = hiddenGradient[at] * squashedCell[at] * output * (1 - output);
        cellGradient[at] = byCell * forget;
    }
#pragma omp simd
    for (int at = 0; at < 4 * size; ++at)
        projectedGradient[at] += gates[at];
}

UPROAR_VECTORISED void kernels::softmax(int size, float* values)
{
    float largest = values[0];
    for (int at = 0; at < size; ++at)
        largest = std::fmax(largest, values[at]);
    float sum = 0;
    for (int at = 0; at < size; ++at) {
        values[at] = std::exp(std::fmax(values[at] - largest, -40.0F));
        sum += values[at];
    }
    for (int at = 0; at < size; ++at)
        values[at] /= sum;
}

UPROAR_VECTORISED void kernels::jsGradient(int size, float* predicted, const float* target, float scale)
{
    // With s = p * log(p / m) / 2, the gradient by logit k is s[k] - p[k] * sum(s).
    thread_local std::vector<float> scratch;
    scratch.resize(static_cast<std::size_t>(size));
    float* terms = scratch.data();
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int at = 0; at < size; ++at) {
        terms[at] = predicted[at] * std::log(2 * predicted[at] / (predicted[at] + target[at])) / 2;
        sum += terms[at];
    }
#pragma omp simd
    for (int at = 0; at < size; ++at)
        predicted[at] = scale * (terms[at] - (predicted[at] * sum));
}

void kernels::klGradient(int size, float* predicted, const float* target, float scale)
{
    for (int at = 0; at < size; ++at)
        predicted[at] = scale * (predicted[at] - target[at]) / 4;
}

void kernels::l2Gradient(int size, float* predicted, const float* target, float scale)
{
    float sum = 0;
    for (int at = 0; at < size; ++at)
        sum += predicted[at] * (predicted[at] - target[at]);
    for (int at = 0; at < size; ++at)
        predicted[at] *= scale * static_cast<float>(size) * (predicted[at] - target[at] - sum) / 4;
}

UPROAR_VECTORISED void kernels::add(int size, float* sum, const float* values)
{
#pragma omp simd
    for (int at = 0; at < size; ++at)
        sum[at] += values[at];
}

UPROAR_VECTORISED void kernels::adam(int size, float* parameters, const float* gradient, float* first, float* second,
                                     AdamStep step)
{
    constexpr float adamBeta1 = 0.9F;
    constexpr float adamBeta2 = 0.999F;
    const float firstCorrection = 1 / (1 - std::pow(adamBeta1, static_cast<float>(step.number)));
    const float secondCorrection = 1 / (1 - std::pow(adamBeta2, static_cast<float>(step.number)));
#pragma omp simd
    for (int at = 0; at < size; ++at) {
        first[at] = (adamBeta1 * first[at]) + ((1 - adamBeta1) * gradient[at]);
        second[at] = (adamBeta2 * second[at]) + ((1 - adamBeta2) * gradient[at] * gradient[at]);
        parameters[at]
            -= step.rate * firstCorrection * first[at] / (std::sqrt((second[at] * secondCorrection) + 1e-30F) + 1e-8F);
    }
}

UPROAR_VECTORISED float jsDivergence(std::span<const float> first, std::span<const float> second)
{
    const float* p = first.data();
    const float* q = second.data();
    float sum = 0;
    for (std::size_t at = 0, size = first.size(); at < size; ++at) {
        const float middle = std::fmax((p[at] + q[at]) / 2, tiny);
        sum += (p[at] * std::log(std::fmax(p[at], tiny) / middle))
            + (q[at] * std::log(std::fmax(q[at], tiny) / middle));
    }
    return std::fmax(sum / 2, 0.0F);
}

float distance(std::span<const float> first, std::span<const float> second)
{
    float sum = 0;
    for (std::size_t at = 0; at < first.size(); ++at)
        sum += (first[at] - second[at]) * (first[at] - second[at]);
    return std::sqrt(sum);
}

} // namespace uproar
