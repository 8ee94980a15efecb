#pragma once

#include <functional>

#include "compute/plan/placement.hpp"
#include "compute/weights/factors.hpp"
#include "compute/weights/resize.hpp"

// The descriptors. Each is the file here that has the name of its kernel under kernels/, and says when the kernel
// applies, how it is launched, which rows it reads, and what its scratch memory and arguments are.
// One that returns a bool adds nothing, and returns false, where it does not apply.
namespace clview {

// One for each kind of operation that has passes. They choose among the routines below.
void add_passes(Placement at, const Rotation& rotation);
void add_passes(Placement at, const SeparableBlur& blur);
void add_passes(Placement at, const Convolution& convolution);
void add_passes(Placement at, const Crop& crop);
void add_passes(Placement at, const Flip& flip);
void add_passes(Placement at, const Resize& resize);
void add_passes(Placement at, const RankFilter& filter);
void add_passes(Placement at, const Levels& levels);

// For both tiled and strips.
bool add_flat(const Placement& at, const Weights& weights);
bool add_flat(const Placement& at, const Factors& factors);
bool add_flat(const Placement& at, const RankFilter& filter);

// add_sums(layer, marks) adds the filter's sums for one layer. For marks, it takes the mean over the footprint's taps.
void add_in_layers(const Placement& at, double taps, bool negative_weights,
                   const std::function<void(const Placement&, bool)>& add_sums);

// These measure the source, and return the surface that holds what they found.
int add_extent(const Placement& at, Lifetime lifetime);
// With no range, it counts from the least to the greatest of at.extent.
int add_histogram(const Placement& at, std::optional<Range> range);

// A work item for each pixel. Under tiled they take a column of pixels, where there is no better routine.
namespace direct {
void add_channel_mix(const Placement& at, const Convolution& convolution);
void add_convert(const Placement& at);
void add_curves(const Placement& at, RawBytes tables, int stride);
void add_extent(const Placement& at);
void add_extremes(const Placement& at, kernel::Ranking own, const std::vector<int>& lengths);
void add_histogram(const Placement& at, kernel::Stretch own);
void add_levels(const Placement& at, kernel::Stretch own);
void add_median(const Placement& at, kernel::Ranking own);
void add_resize(const Placement& at, const AxisWeights& axis, bool along_rows);
void add_resample(const Placement& at, kernel::Resampling own);
void add_taps(const Placement& at, const Weights& weights);
}  // namespace direct

namespace tiled {
bool add_cubic(const Placement& at, kernel::Resampling own);
bool add_dense(const Placement& at, const Weights& weights);
bool add_dense_patch(const Placement& at, const Weights& weights);
void add_enlarge(const Placement& at, int scale);
bool add_median_network(const Placement& at, kernel::Ranking own);
bool add_resize(const Placement& at, const AxisWeights& across, const AxisWeights& down);
bool add_fft(const Placement& at, const Weights& weights);
bool add_matrix(const Placement& at, const Weights& weights);
bool add_matrix(const Placement& at, const Factors& factors);
void add_reduce(const Placement& at, int scale);
bool add_running_sum(const Placement& at, Size box);
bool add_separable(const Placement& at, const Factors& factors);
void add_sliding_cosine(const Placement& at, kernel::Sliding own);
}  // namespace tiled

namespace strips {
bool add_box(const Placement& at, Size box);
void add_channel_mix(const Placement& at, const Convolution& convolution);
void add_convert(const Placement& at);
void add_convolve(const Placement& at, const Weights& weights);
void add_convolve(const Placement& at, const Factors& factors);
void add_curves(const Placement& at, RawBytes tables, int stride);
void add_enlarge(const Placement& at, int scale);
bool add_fft(const Placement& at, const Weights& weights);
bool add_fixed_blur(const Placement& at, const Factors& factors);
bool add_flat_blur(const Placement& at, const Factors& factors);
void add_extent(const Placement& at);
void add_extremes(const Placement& at, kernel::Ranking own, const RankFilter& filter);
void add_histogram(const Placement& at, kernel::Stretch own);
void add_levels(const Placement& at, kernel::Stretch own);
void add_median_histogram(const Placement& at, kernel::Ranking own);
bool add_median_network(const Placement& at, kernel::Ranking own);
void add_resize(const Placement& at, const AxisWeights& across, const AxisWeights& down);
void add_reduce(const Placement& at, int scale);
void add_resample(const Placement& at, kernel::Resampling own);
void add_sliding_cosine(const Placement& at, kernel::Sliding own);
}  // namespace strips

}  // namespace clview
