#include "compute/weights/channel_mix.hpp"
#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_channel_mix(const Placement& at, const Convolution& convolution) {
  const std::vector<kernel::MixedTap> taps = mixed_taps(convolution);
  const auto cells = static_cast<double>(taps.size());
  const kernel::ChannelMix own = channel_mix(convolution, at.footprint(size_of(convolution.grids.front())));
  Routine routine{
      .file = "direct/channel_mix.cl", .tables = {raw_bytes(taps)}, .work_per_pixel = cells, .reads_per_pixel = cells};
  set_launches(routine, at, in_columns(at, 1, raw_bytes(own)));
  add_pass(at, std::move(routine));
}

}  // namespace clview::direct
