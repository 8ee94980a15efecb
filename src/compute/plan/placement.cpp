#include "compute/plan/placement.hpp"

#include <bit>

#include "compute/routines/routines.hpp"
#include "compute/tuning.hpp"

namespace clview {
namespace {

kernel::Surface describe(const Plan& plan, Access access) {
  const Storage& storage = plan.storage(access.surface);
  const auto [width, height] = storage.size;
  return {width,
          height,
          storage.format.channels,
          static_cast<int>(storage.format.depth),
          1.0F / static_cast<float>(width),
          1.0F / static_cast<float>(height),
          access.steps};
}

bool has_curve(kernel::Steps steps) {
  for (; steps != 0; steps >>= kernel::STEP_BITS) {
    const auto step = steps % (1U << kernel::STEP_BITS);
    if (step == kernel::STEP_DECODE || step == kernel::STEP_ENCODE) return true;
  }
  return false;
}

}  // namespace

kernel::Steps with_step(kernel::Steps steps, int step) {
  const int count = divide_up(static_cast<int>(std::bit_width(steps)), kernel::STEP_BITS);
  if (count == kernel::MOST_STEPS) throw std::logic_error("too many steps for one pass");
  return steps | static_cast<kernel::Steps>(step) << (kernel::STEP_BITS * count);
}

Storage Draft::storage_for(Size size, PixelFormat format) const {
  if (format.channels == 3) format.channels = opaque_colour_channels;
  if (plan.memory == Memory::image && !device.has_images_of(format)) format.channels = 4;
  return {size, format, plan.memory, elastic};
}

int Draft::add_surface(const Storage& storage, Lifetime lifetime) {
  plan.surfaces.push_back({storage, lifetime});
  return static_cast<int>(plan.surfaces.size()) - 1;
}

// A cropped footprint never leaves the picture, so any border serves.
void Placement::place_footprint(Border wanted, int anchor_x, int anchor_y) {
  const bool crops = wanted == Border::crop;
  border = crops ? Border::clamp : wanted;
  left = crops ? 0 : -anchor_x;
  top = crops ? 0 : -anchor_y;
}

Occupancy Placement::occupancy() const {
  const std::size_t pixels = target_size().pixels();
  if (pixels >= device().limits.busy_pixels) return Occupancy::full;
  return tuning::thumbnails_in_a_busy_picture * pixels < device().limits.busy_pixels ? Occupancy::thumbnail
                                                                                     : Occupancy::small;
}

std::pair<Placement, Placement> Placement::split(Size size, Depth depth) const {
  std::pair parts(*this, *this);
  auto& [first, second] = parts;
  first.target = second.source = {draft.add_surface(draft.storage_for(size, {planes(), depth}))};
  first.epilogue = {.gain = 1, .filters_alpha = epilogue.filters_alpha};
  second.border = Border::clamp;
  second.left = second.top = 0;
  return parts;
}

std::pair<Placement, Placement> Placement::split_by_axis(Depth depth) const {
  auto parts = split({target_size().width, source_storage().size.height}, depth);
  parts.second.top = std::exchange(parts.first.top, 0);
  parts.second.border = border;
  return parts;
}

Depth Placement::depth_for_sums(Depth narrowest) const {
  if (input.depth() == Depth::f32) return Depth::f32;
  return holds(narrowest, tolerance) ? narrowest : holds(Depth::u16, tolerance) ? Depth::u16 : Depth::f32;
}

bool holds(Depth depth, double tolerance) { return depth == Depth::f32 || tolerance >= 0.5 / full_scale(depth); }

void add_pass(Placement at, Routine routine) {
  Draft& draft = at.draft;
  const double most_with_a_curve =
      at.method() == Method::strips ? tuning::most_reads_with_a_curve_on_strips : tuning::most_reads_with_a_curve;
  const double most_reads = has_curve(at.source.steps) ? most_with_a_curve : tuning::most_reads_with_steps;
  if (at.source.steps != 0 && routine.reads_per_pixel > most_reads) {
    const int stepped =
        draft.add_surface(draft.storage_for(at.input.size, {at.input.fewest_channels(), at.stepped_depth}));
    add_conversion(draft, std::exchange(at.source, {stepped}), {stepped}, at.input);
  }
  const Plan& plan = draft.plan;
  const bool reads_original = at.epilogue.reads_original != 0;
  const kernel::Arguments arguments{
      .source = describe(plan, at.source),
      .original = describe(plan, reads_original ? at.original : Access{at.source.surface}),
      .target = describe(plan, at.target),
      .epilogue = at.epilogue,
      .border = static_cast<int>(at.border),
      .colours = at.colours()};
  Pass pass{{at.source.surface}, at.target.surface, BuiltIn{std::move(routine), arguments}, draft.filter_index};
  if (reads_original) pass.inputs.push_back(at.original.surface);
  if (at.extent) pass.inputs.push_back(*at.extent);
  draft.plan.passes.push_back(std::move(pass));
}

void add_conversion(Draft& draft, Access source, Access target, const ImageInfo& info) {
  Placement at{.draft = draft, .source = source, .target = target, .input = info, .output = info};
  at.epilogue.filters_alpha = !info.opaque;
  (at.method() == Method::strips ? strips::add_convert : direct::add_convert)(at);
}

void add_curves(Draft& draft, Access source, int target, const ImageInfo& info, bool decodes) {
  static_assert(ToneCurve::octaves == kernel::CURVE_OCTAVES && ToneCurve::step_bits == kernel::CURVE_STEP_BITS);
  const std::vector<ToneCurve>& curves = decodes ? info.profile->decoding : info.profile->encoding;
  const bool one_each = curves.size() > 1 && !info.gray;
  RawBytes tables;
  for (int channel = 0; channel < (one_each ? 3 : 1); ++channel) {
    const auto table = std::as_bytes(std::span(curves[info.profile->curve_for(channel, info.gray)].table()));
    tables.append_range(table);
  }
  Placement at{.draft = draft, .source = source, .target = {target}, .input = info, .output = info};
  at.epilogue.filters_alpha = !info.opaque;
  (at.method() == Method::strips ? strips::add_curves : direct::add_curves)(at, std::move(tables),
                                                                            one_each ? ToneCurve::entries : 0);
}

}  // namespace clview
