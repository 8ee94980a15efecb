#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "cli/options/common_options.hpp"
#include "core/image/image.hpp"
#include "viewer/worker/route.hpp"

namespace clview {

struct ViewOptions {
  std::vector<std::filesystem::path> images;
  bool resume = false;
  Route interop = Route::automatic;
  std::optional<double> spin;
  std::optional<std::int64_t> frames;
  std::filesystem::path stats;
  std::filesystem::path screenshot;
  bool overwrite = false;
  Size window{1280, 720};
  bool vsync = true;
  std::optional<Size> raw;
};

// Returns the exit status.
int run_view(const CommonOptions& common, const ViewOptions& options);

}  // namespace clview
