#pragma once

namespace clview {

// Prints the filter table and the presets.
void print_filters();

}  // namespace clview
