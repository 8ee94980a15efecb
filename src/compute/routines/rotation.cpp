// Picks the routine for a rotation.
#include <cmath>

#include "compute/routines/routines.hpp"

namespace clview {
namespace {

kernel::Axis axis(double source_centre, double per_x, double per_y, Size target) {
  const auto fixed = [](double value) { return static_cast<kernel::Fixed>(std::llround(std::ldexp(value, 32))); };
  return {fixed(source_centre - (per_x * (target.width - 1) + per_y * (target.height - 1)) / 2), fixed(per_x),
          fixed(per_y)};
}

int neighbours_along_an_axis(Interpolation interpolation) {
  switch (interpolation) {
    case Interpolation::nearest:
      return 1;
    case Interpolation::linear:
      return 2;
    case Interpolation::cubic:
      break;
  }
  return 4;
}

}  // namespace

void add_passes(Placement at, const Rotation& rotation) {
  const Size from = at.input.size;
  const bool exact = moves_exactly(rotation, from);
  const int side = exact ? 1 : neighbours_along_an_axis(rotation.interpolation);
  const auto [cosine, sine] = cos_sin(rotation.degrees);
  // Kernels round positions down, so the nearest pixel is half a pixel on.
  const double shift = side == 1 ? 0.5 : 0;
  const kernel::Resampling own{.u = axis((from.width - 1) / 2.0 + shift, cosine, -sine, at.output.size),
                               .v = axis((from.height - 1) / 2.0 + shift, sine, cosine, at.output.size),
                               .side = side,
                               .source_is_opaque = at.input.opaque};
  at.border = exact ? Border::clamp : rotation.border;
  at.epilogue.filters_alpha = !at.output.opaque;
  at.epilogue.clamps = !exact && at.output.depth() != Depth::f32 && (side == 4 || !at.output.opaque);

  if (at.method() == Method::strips) return strips::add_resample(at, own);
  if (at.method() == Method::tiled && tiled::add_cubic(at, own)) return;
  direct::add_resample(at, own);
}

}  // namespace clview
