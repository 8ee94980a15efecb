#pragma once

#include "core/filters/operation.hpp"

// What each entry of the filter table makes of a filter whose values have been checked.
namespace clview {

Operation resolve_rotate(const Filter& filter);
Operation resolve_gaussian(const Filter& filter);
Operation resolve_box(const Filter& filter);
Operation resolve_diamond(const Filter& filter);
Operation resolve_disc(const Filter& filter);
Operation resolve_motion(const Filter& filter);
Operation resolve_convolve(const Filter& filter);
Operation resolve_unsharp(const Filter& filter);
Operation resolve_gray(const Filter& filter);
Operation resolve_crop(const Filter& filter);
Operation resolve_flip(const Filter& filter);
Operation resolve_resize(const Filter& filter);
Operation resolve_median(const Filter& filter);
Operation resolve_erode(const Filter& filter);
Operation resolve_dilate(const Filter& filter);
Operation resolve_levels(const Filter& filter);
Operation resolve_threshold(const Filter& filter);
Operation resolve_custom(const Filter& filter);

}  // namespace clview
