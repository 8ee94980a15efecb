#pragma once

#include "viewer/lab.hpp"

namespace clview::viewer {

// A control for each of the filter's parameters, from the filter table or its own kernel.
// The ones that are seldom changed appear only with `all`. An edit that the filter refuses is undone and reported.
void filter_controls(Lab& lab, Filter& filter, bool all);

// Whether `all` makes any difference.
bool has_more_controls(const Filter& filter);

// The preset list and the grid of a convolve filter.
void convolution_editor(Filter& convolve);

// The size and the cells. Returns whether they were edited.
bool weights_editor(Weights& weights);

}  // namespace clview::viewer
