#pragma once

#include "compute/plan/plan.hpp"

namespace clview {

// Decides how pixels are stored between filters, and has each filter add its passes. method is not automatic.
Plan lower_chain(const ImageInfo& source, const Chain& chain, const ChainSettings& settings, Method method,
                 const Device& device);

// One filter's place in a plan. Its source holds premultiplied colour.
struct Stage {
  Plan& plan;
  const Device& device;
  int source = 0;
  int target = 0;
  ImageInfo input;
  ImageInfo output;
  bool unpremultiplies = false;  // the target holds straight alpha, and it matters
  double tolerance = 0;          // how far the sums may be from exact before they are stored; full scale is 1
};

// Whether a depth stores values in [0, 1] to within tolerance.
bool holds(Depth depth, double tolerance);

void add_passes(const Stage& stage, const Rotation& rotation);
void add_passes(const Stage& stage, const SeparableBlur& blur);
void add_passes(const Stage& stage, const Convolution& convolution);

// Turns any stored pixels by right angles, changing no sample.
void add_exact_turn(Plan& plan, int source, int target, const Rotation& rotation, bool opaque);

// A cropped window never leaves the image, so any border serves.
inline int border_code(Border border) {
  return border == Border::crop ? kernel::BORDER_CLAMP : static_cast<int>(border);
}

}  // namespace clview
