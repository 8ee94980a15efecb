#pragma once

#include "viewer/document/document.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/worker/known_kernels.hpp"

namespace clview::viewer {

struct FilterView {
  bool all = false;  // also the controls that are seldom changed
  const KnownKernels& kernels;
  bool lacks_weights = false;
  Spin* spin = nullptr;  // for the rotate that it turns
};

// A control for each of the filter's parameters, from the filter table or its own kernel.
// An edit that the filter refuses is undone and reported.
void filter_controls(Filter& filter, const FilterView& view, Messages& messages);

// Whether `all` makes any difference.
bool has_more_controls(const Filter& filter);

// The preset list and the grid of a convolve filter.
void convolution_editor(Filter& convolve);

// The size and the cells. Returns whether they were edited.
bool weights_editor(Weights& weights);

}  // namespace clview::viewer
