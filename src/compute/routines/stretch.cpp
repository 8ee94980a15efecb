// Picks the routines that find a picture's range of values, count over it, or stretch it.
#include "compute/routines/routines.hpp"

namespace clview {
namespace {

// The pass is cut into work as one over the source would be, and then gets its real target.
int add_measurement(const Placement& at, Size words, Lifetime lifetime, const auto& add) {
  Placement over{.draft = at.draft,
                 .source = at.source,
                 .target = {at.source.surface},
                 .input = at.input,
                 .output = at.input,
                 .extent = at.extent};
  over.epilogue.filters_alpha = !at.input.opaque;
  add(over);
  // Words are as wide as floats.
  return at.draft.plan.passes.back().target = at.draft.add_surface({words, {1, Depth::f32}, Memory::buffer}, lifetime);
}

}  // namespace

int add_extent(const Placement& at, Lifetime lifetime) {
  return add_measurement(at, {sizeof(kernel::Extent) / sizeof(float), 1}, lifetime,
                         at.method() == Method::strips ? strips::add_extent : direct::add_extent);
}

int add_histogram(const Placement& at, std::optional<Range> range) {
  const kernel::Stretch own{.black = static_cast<float>(range.value_or(Range{}).low),
                            .white = static_cast<float>(range.value_or(Range{}).high),
                            .finds_black = !range,
                            .finds_white = !range,
                            .full = 1,
                            .exponent = 1};
  return add_measurement(at, {kernel::HISTOGRAM_BINS, 3}, Lifetime::persistent, [&](const Placement& over) {
    (at.method() == Method::strips ? strips::add_histogram : direct::add_histogram)(over, own);
  });
}

void add_passes(Placement at, const Levels& levels) {
  const Depth depth = at.input.depth();
  const kernel::Stretch own{.black = static_cast<float>(levels.black.value_or(Level{}).at(depth)),
                            .white = static_cast<float>(levels.white.value_or(Level{}).at(depth)),
                            .finds_black = !levels.black,
                            .finds_white = !levels.white,
                            .full = static_cast<float>(full_scale(depth)),
                            .whole = depth != Depth::f32 && !at.linear_light,
                            .exponent = static_cast<float>(1 / levels.gamma)};
  if (!levels.black || !levels.white) at.extent = add_extent(at, Lifetime::transient);
  at.epilogue.filters_alpha = !at.output.opaque;
  (at.method() == Method::strips ? strips::add_levels : direct::add_levels)(at, own);
}

}  // namespace clview
