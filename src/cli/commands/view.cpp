#include "cli/commands/view.hpp"

#include <algorithm>
#include <future>

#include "compute/device/device.hpp"
#include "system/error.hpp"
#include "system/process/pages.hpp"
#include "system/process/process.hpp"
#include "viewer/viewer.hpp"

namespace clview {
namespace {

viewer::LoadedImage first_image(const ViewOptions& options) {
  const auto& images = options.images;
  if (options.raw) {
    if (images.size() != 1 || images.front() != "-") {
      throw UsageError("--raw shows standard input, so give - as the only image");
    }
    return viewer::stream_placeholder(*options.raw);
  }
  if (images.size() > 1 && std::ranges::count(images, "-") > 0)
    throw UsageError("- can be read only once, so give it as the only image");
  return viewer::load_image(images.empty() ? "" : images.front());
}

}  // namespace

int run_view(const CommonOptions& common, const ViewOptions& options) {
  stop_keeping_freed_blocks();
  const Clock::time_point started = Clock::now();
  // The OpenCL drivers load while the picture is read and the window opens. The worker meets any failure again.
  const auto drivers = std::async(std::launch::async, [] {
    give_way_to_other_threads();  // a CPU driver starts its threads here, and they must not starve the drawing
    return list_platforms();
  });
  viewer::Setup setup{.started = started,
                      .first = first_image(options),
                      .images = options.images,
                      .other_inputs = common.chain_files,
                      .recipe = {common.chain, common.settings},
                      .spin = options.spin.value_or(common.chain_given ? 0 : viewer::default_spin),
                      .device = common.device,
                      .method = common.method,
                      .route = options.interop,
                      .window = options.window,
                      .vsync = options.vsync,
                      .frames = options.frames,
                      .stats = options.stats,
                      .screenshot = options.screenshot,
                      .overwrite = options.overwrite};
  if (!common.chain_given) setup.recipe.chain = viewer::default_chain(setup.first.image->info.opaque);
  if (setup.spin != 0) viewer::ensure_rotate(setup.recipe.chain);
  return viewer::run(std::move(setup)) ? 0 : 1;
}

}  // namespace clview
