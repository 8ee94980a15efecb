#include "cli/commands/view.hpp"

#include <algorithm>
#include <future>

#include "compute/device/device.hpp"
#include "system/error.hpp"
#include "system/process/pages.hpp"
#include "system/process/process.hpp"
#include "viewer/services/session_keeper.hpp"
#include "viewer/viewer.hpp"

namespace clview {
namespace {

viewer::LoadedImage first_image(const ViewOptions& options, const std::vector<std::filesystem::path>& images) {
  if (options.raw) {
    if (images.size() != 1 || images.front() != "-") {
      throw UsageError("--raw shows standard input, so give - as the only image");
    }
    return viewer::stream_placeholder(*options.raw);
  }
  if (images.size() > 1 && std::ranges::contains(images, "-"))
    throw UsageError("- can be read only once, so give it as the only image");
  // One damaged file must not keep a whole folder from opening.
  const bool from_a_folder = !images.empty() && images.front() != options.images.front();
  Notices skipped;
  for (std::size_t index = 0;; ++index) {
    try {
      viewer::LoadedImage loaded = viewer::load_image(images.empty() ? "" : images[index]);
      loaded.notices.insert(loaded.notices.begin(), skipped.begin(), skipped.end());
      return loaded;
    } catch (const Error& error) {
      if (!from_a_folder || index + 1 == images.size()) throw;
      skipped.emplace_back(error.what());
    }
  }
}

// What the command line gives comes on top of the session.
void resume(viewer::Setup& setup, const ViewOptions& options) {
  Notices notices;
  viewer::SavedSession last = viewer::read_last_session(notices);
  if (options.images.empty() && !last.image.empty()) {
    try {
      setup.first = viewer::load_image(last.image, last.page);
      setup.images = {last.image};
    } catch (const Error& error) {
      notices.emplace_back(error.what());
    }
  }
  for (Filter& filter : setup.recipe.chain)
    viewer::insert_filter(last.recipe.chain, last.recipe.chain.end(), std::move(filter));
  const ChainSettings given = std::exchange(setup.recipe, last.recipe).settings;
  setup.recipe.settings.linear |= given.linear;
  if (given.depth) setup.recipe.settings.depth = given.depth;
  if (setup.method == Method::automatic) setup.method = last.method;
  setup.spin = options.spin.value_or(last.spin);
  setup.resumed = true;
  setup.first.notices.append_range(notices);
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
  const std::vector<std::filesystem::path> images = viewer::with_folders_listed(options.images);
  viewer::Setup setup{.started = started,
                      .first = first_image(options, images),
                      .images = images,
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
  if (options.resume) {
    resume(setup, options);
  } else if (!common.chain_given) {
    setup.recipe.chain = viewer::default_chain(setup.first.image->info.opaque);
  }
  if (options.spin.value_or(0) != 0) viewer::ensure_rotate(setup.recipe.chain);
  return viewer::run(std::move(setup)) ? 0 : 1;
}

}  // namespace clview
