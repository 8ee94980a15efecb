#pragma once

#include "compute/plan/plan.hpp"

namespace clview {

// A surface, and the per-pixel steps that go with reading or writing it.
struct Access {
  int surface = 0;
  kernel::Steps steps = 0;
};

// The list with one more at its end.
kernel::Steps with_step(kernel::Steps steps, int step);

// A plan while it is being made.
struct Draft {
  Plan plan;
  const DeviceTraits& device;
  int opaque_colour_channels = 3;  // 4 where the picture or the result has as many, so that passes need not shuffle
  bool elastic = false;            // whether new surfaces are
  int filter_index = -1;           // that new passes belong to

  // In the plan's kind of memory, with more channels only if the device's images cannot have so few.
  [[nodiscard]] Storage storage_for(Size size, PixelFormat format) const;
  int add_surface(const Storage& storage, Lifetime lifetime = Lifetime::transient);
};

// How much of a GPU a picture fills. A small one gets shorter blocks, for more work items. On a thumbnail a launch
// costs more than its sums, so it also gets the routine with the fewest launches.
enum class Occupancy { thumbnail, small, full };

// Where a filter, or one pass of it, stands in a plan. Once read, its source holds premultiplied colour,
// unless the filter wants it straight.
struct Placement {
  Draft& draft;
  Access source;
  Access original;  // the filter's own source, for an epilogue that reads it
  Access target;
  ImageInfo input;                   // of the whole filter
  ImageInfo output;                  // before the target's steps
  double tolerance = 0;              // how far the sums may be from exact; full scale is 1
  Depth stepped_depth = Depth::f32;  // that holds the source after its steps
  Border border = Border::clamp;     // never crop
  int left = 0;                      // the footprint of target pixel (0, 0) starts here
  int top = 0;
  kernel::Epilogue epilogue{.gain = 1};
  bool linear_light = false;  // the source's steps leave it so
  std::optional<int> extent;  // the surface that holds the source's least and greatest colour

  // The anchor is the footprint's cell over the target pixel.
  void place_footprint(Border wanted, int anchor_x, int anchor_y);

  [[nodiscard]] const DeviceTraits& device() const { return draft.device; }
  [[nodiscard]] Method method() const { return draft.plan.method; }
  [[nodiscard]] Storage source_storage() const { return draft.plan.storage(source.surface); }
  [[nodiscard]] Storage target_storage() const { return draft.plan.storage(target.surface); }
  [[nodiscard]] Size target_size() const { return target_storage().size; }
  [[nodiscard]] int colours() const { return output.gray ? 1 : 3; }
  [[nodiscard]] int planes() const { return colours() + epilogue.filters_alpha; }
  [[nodiscard]] kernel::Footprint footprint(Size size) const { return {left, top, size.width, size.height}; }
  [[nodiscard]] RowsRead rows_read(Size footprint) const { return {2 * (std::abs(top) + footprint.height) + 1}; }
  [[nodiscard]] Occupancy occupancy() const;
  // Whether the source's samples are 8-bit levels as they are read.
  [[nodiscard]] bool reads_bytes() const { return source_storage().format.depth == Depth::u8 && source.steps == 0; }

  // The same work in two parts, with a new surface of unfinished sums between them. Only the first meets the border.
  [[nodiscard]] std::pair<Placement, Placement> split(Size size, Depth depth) const;
  // Into a filter along the rows, and one down the columns.
  [[nodiscard]] std::pair<Placement, Placement> split_by_axis(Depth depth) const;
  // The narrowest depth, from this one up, for unfinished sums that lie in the picture's own range.
  [[nodiscard]] Depth depth_for_sums(Depth narrowest) const;
};

// Whether a depth stores values in [0, 1] to within tolerance.
bool holds(Depth depth, double tolerance);

void add_pass(Placement at, Routine routine);

// A pass of nothing but per-pixel steps. `info` is the picture after the source's.
void add_conversion(Draft& draft, Access source, Access target, const ImageInfo& info);

// The same, and then the picture's own curves, to linear light or back. The colour must be straight.
void add_curves(Draft& draft, Access source, int target, const ImageInfo& info, bool decodes);

}  // namespace clview
