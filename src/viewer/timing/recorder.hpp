#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/job.hpp"
#include "system/files/files.hpp"
#include "viewer/timing/settings.hpp"

namespace clview::viewer {

struct FrameTimes {
  double frame_ms = 0;
  double compute_ms = 0;
  double transfer_ms = 0;
  double draw_ms = 0;
  double present_ms = 0;
};

struct FrameRecord {
  FrameTimes times;
  Setting setting;
  std::vector<StageTime> stages;
};

// What a JSON recording says about the machine.
struct RunFacts {
  std::vector<std::pair<std::string, std::string>> opencl;  // the device first
  std::vector<std::pair<std::string, std::string>> opengl;
  bool vsync = true;
  double startup_ms = 0;
};

// Writes frames to a file as they come, and keeps none. CSV survives a kill; JSON appears whole at finish.
class Recorder {
 public:
  // Throws UsageError unless the name ends in .csv or .json.
  static void check_name(const std::filesystem::path& path);
  // Whether the file starts as a recording does.
  static bool is_recording(const std::filesystem::path& path);

  Recorder(std::filesystem::path path, Existing existing, const RunFacts& facts);

  void add(const FrameRecord& frame);
  void finish();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::int64_t frames() const { return frames_; }
  [[nodiscard]] double seconds() const { return total_ms_ / 1000; }

 private:
  std::filesystem::path path_;
  std::optional<AppendFile> csv_;
  std::optional<OutputFile> json_;
  std::string device_;
  FrameTally tally_;
  std::int64_t frames_ = 0;
  double total_ms_ = 0;
};

}  // namespace clview::viewer
