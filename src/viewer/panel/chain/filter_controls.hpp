#pragma once

#include "viewer/control/commands.hpp"
#include "viewer/document/document.hpp"
#include "viewer/services/kernel_tuning.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/view/view_state.hpp"
#include "viewer/worker/known_kernels.hpp"

namespace clview::viewer {

// What the panel has for custom kernels, beyond the chain.
struct KernelLab {
  Playback& playback;
  const KernelTuning& tuning;
  bool running_long = false;
};

struct FilterView {
  bool all = false;  // also the controls that are seldom changed
  std::size_t index = 0;
  const KnownKernels& kernels;
  const StageTime* stage = nullptr;  // of the last run
  Spin* spin = nullptr;              // for the rotate that it turns
  const KernelLab& lab;
  Commands& commands;
  ViewState& state;
  std::function<std::optional<ImageInfo>()> input;
};

// A control for each of the filter's parameters, from the filter table or its own kernel.
// An edit that the filter refuses is undone and reported.
void filter_controls(Filter& filter, const FilterView& view, Messages& messages);

// Whether `all` makes any difference.
bool has_more_controls(const Filter& filter);

// A slider or a list.
void parameter_control(Filter& filter, const Parameter& parameter);

// These draw what the filter's own input decides the ranges of.
void crop_controls(Filter& crop, const FilterView& view);
void resize_controls(Filter& resize, const FilterView& view);
void level_control(Filter& filter, const Parameter& parameter, const FilterView& view);

void kernel_controls(Filter& filter, const FilterView& view);

// The preset list and the grid of a convolve filter.
void convolution_editor(Filter& convolve);

// The size and the cells. Returns whether they were edited.
bool weights_editor(Weights& weights);

}  // namespace clview::viewer
