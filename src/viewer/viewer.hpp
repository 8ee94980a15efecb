#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "system/clock.hpp"
#include "viewer/document/document.hpp"
#include "viewer/services/source.hpp"
#include "viewer/worker/route.hpp"

namespace clview::viewer {

struct Setup {
  Clock::time_point started;
  LoadedImage first;
  std::vector<std::filesystem::path> images;
  std::vector<std::filesystem::path> other_inputs;  // no output may replace these either
  Recipe recipe;
  bool resumed = false;  // so a chain that cannot run is mended in the window
  double spin = 0;
  std::string device;
  Method method = Method::automatic;
  Route route = Route::automatic;
  Size window;
  bool vsync = true;
  std::optional<std::int64_t> frames;
  std::filesystem::path stats;
  std::filesystem::path screenshot;
  bool overwrite = false;  // those two may replace a file that clview did not write
};

// Opens the window and runs it to its end. Returns whether every file was written and the stream was whole.
// Throws only if the device or the first job cannot start: after that, problems are shown in the window.
bool run(Setup setup);

}  // namespace clview::viewer
