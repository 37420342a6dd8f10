#pragma once

// The element-wise work between LibTorch's matrix products, fused so that each value is loaded once.

namespace uproar::kernels {

/// One step of one cell of `size` units. `gates` holds four blocks of `size`: the recurrent products on entry, and the
/// activated gates on return.
void cellForward(int size, float* gates, const float* projected, const float* previousCell, float* cell,
                 float* squashedCell, float* hidden);

/// Replaces the activated `gates` by the gradient before activation, and adds that to `projectedGradient`.
/// `cellGradient` comes from the next step and is replaced by that for the previous one.
void cellBackward(int size, float* gates, const float* previousCell, const float* squashedCell,
                  const float* hiddenGradient, float* cellGradient, float* projectedGradient);

void softmax(int size, float* values);

/// Replaces a softmax's output by `scale` times the gradient of its JS divergence from `target`, by the logits.
void jsGradient(int size, float* predicted, const float* target, float scale);
/// The same for KL(target, predicted) / 4, and for the sum of squares times `size` / 8. Near an even distribution all
/// three are equal, so omega means the same for each.
void klGradient(int size, float* predicted, const float* target, float scale);
void l2Gradient(int size, float* predicted, const float* target, float scale);

void add(int size, float* sum, const float* values);

struct AdamStep {
    float rate;
    int number; // from 1
};

void adam(int size, float* parameters, const float* gradient, float* first, float* second, AdamStep step);

} // namespace uproar::kernels
