#include <algorithm>

#include "compute/routines/shapes.hpp"

namespace clview::direct {
namespace {

// Past this, a float coordinate is coarser than the 8 fraction bits that a sampler keeps.
constexpr int largest_side_for_samplers = 16384;

bool sampler_can_blend(const Placement& at) {
  const Storage source = at.source_storage();
  // A sampler that counts in pixels neither mirrors nor wraps, and its black is transparent.
  const bool has_border =
      at.border == Border::clamp || at.border == Border::transparent || (at.border == Border::black && at.input.opaque);
  return has_border && holds(Depth::u8, at.tolerance) && at.source.steps == 0 && source.memory == Memory::image &&
         !source.elastic && std::max(source.size.width, source.size.height) <= largest_side_for_samplers;
}

}  // namespace

void add_resample(const Placement& at, kernel::Resampling own) {
  own.sampler_blends = own.side == 2 && sampler_can_blend(at);
  const double reads = own.side * own.side;
  // A sampler blends these too coarsely to be of use.
  const PixelFormat format = at.source_storage().format;
  const bool deep = format.depth == Depth::f32 || (format.depth == Depth::u16 && format.channels == 1);
  Routine routine{.file = "direct/resample.cl",
                  .work_per_pixel = reads,
                  .reads_per_pixel = reads,
                  .sampler_blends = own.sampler_blends != 0,
                  .prefers_buffers = own.side == 2 && deep && at.input.opaque && at.output.opaque};
  set_launches(routine, at, [&](bool specialised) {
    // A general build on buffers has so much code for each pixel that a block would not fit in registers.
    const bool blocks = at.method() != Method::direct && (specialised || at.source_storage().memory == Memory::image);
    // Wide pixels wait on memory, and a squarer group reads less of it at an angle.
    const bool wide_pixels = blocks && own.side == 2 && format.pixel_bytes() >= 6;
    Launch launch = in_columns(at, wide_pixels ? 2 : blocks ? 8 : 1, raw_bytes(own));
    if (wide_pixels) launch.group = {16, 8};
    launch.known = CLVIEW_KNOWN(own.side) + CLVIEW_KNOWN(own.sampler_blends);
    return launch;
  });
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
