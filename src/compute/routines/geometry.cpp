// Picks the routines for the filters that move pixels: rotate, crop, flip and resize.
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

void add_resampling(Placement at, const kernel::Resampling& own) {
  at.epilogue.filters_alpha = !at.output.opaque;
  if (at.method() == Method::strips) return strips::add_resample(at, own);
  if (at.method() == Method::tiled && tiled::add_cubic(at, own)) return;
  direct::add_resample(at, own);
}

// The target's centre shows this point of the source. Each axis runs forwards (1) or backwards (-1).
void add_move(const Placement& at, double x, double y, int along_x, int along_y) {
  add_resampling(at, {.u = axis(x, along_x, 0, at.output.size),
                      .v = axis(y, 0, along_y, at.output.size),
                      .side = 1,
                      .source_is_opaque = at.input.opaque});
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
  at.epilogue.clamps = !exact && at.output.depth() != Depth::f32 && (side == 4 || !at.output.opaque);
  at.epilogue.ties_are_common = !exact && (cosine == 0 || sine == 0);
  add_resampling(at, own);
}

void add_passes(Placement at, const Crop& crop) {
  const auto [left, top, size] = crop.rectangle_in(at.input.size);
  add_move(at, left + size.width / 2.0, top + size.height / 2.0, 1, 1);
}

void add_passes(Placement at, const Flip& flip) {
  add_move(at, at.input.size.width / 2.0, at.input.size.height / 2.0, flip.vertical ? 1 : -1, flip.vertical ? -1 : 1);
}

void add_passes(Placement at, const Resize& resize) {
  const Size from = at.input.size;
  const Size to = at.output.size;
  const AxisWeights across = resize_weights(from.width, to.width, resize.interpolation);
  const AxisWeights down = resize_weights(from.height, to.height, resize.interpolation);
  at.epilogue.filters_alpha = !at.output.opaque;
  at.epilogue.clamps = at.output.depth() != Depth::f32;
  at.epilogue.ties_are_common = 1;
  if (at.method() == Method::strips) return strips::add_resize(at, across, down);
  if (at.method() == Method::tiled && tiled::add_resize(at, across, down)) return;
  // In the order that leaves the least between the two.
  const bool rows_first = Size{to.width, from.height}.pixels() <= Size{from.width, to.height}.pixels();
  const auto [first, second] =
      at.split(rows_first ? Size{to.width, from.height} : Size{from.width, to.height}, Depth::f32);
  direct::add_resize(first, rows_first ? across : down, rows_first);
  direct::add_resize(second, rows_first ? down : across, !rows_first);
}

}  // namespace clview
