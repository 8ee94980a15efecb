#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/timing/settings.hpp"

namespace clview {

struct ReadRecording {
  struct Frame {
    double seconds = 0;
    double ms = 0;
    std::size_t setting = 0;
  };

  std::string device;  // empty if it does not say
  std::vector<Frame> frames;
  viewer::SettingTallies tallies;
};

// CSV or JSON, by its content. Throws an Error that names the file and the place.
ReadRecording read_recording(const std::filesystem::path& path);

}  // namespace clview
