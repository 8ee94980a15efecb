#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/filters/operation.hpp"
#include "viewer/view/inspection.hpp"
#include "viewer/view/playback.hpp"
#include "viewer/view/viewport.hpp"

namespace clview::viewer {

struct Dialog {
  enum class Kind { none, help, open, compare, save };
  struct Entry {
    std::string name;
    bool folder = false;
  };

  Kind kind = Kind::none;
  std::filesystem::path folder;
  std::string text;  // a name in the folder, or any path
  bool wants_focus = true;
  std::optional<std::filesystem::path> listed_folder;
  std::vector<Entry> entries;
  std::string listing_problem;
  int selected = -1;  // among the entries on show
  std::optional<int> quality;
};

// While it is on, the window shows what a crop gets, with the rectangle over it.
struct CropTool {
  std::size_t filter = 0;
  Rectangle before_drag;
  std::array<bool, 4> dragged_edges{};  // left, top, right, bottom
};

// How the document is looked at. None of it is saved, or undone.
struct ViewState {
  Viewport viewport;
  Inspection inspection;
  Dialog dialog;
  std::optional<CropTool> crop_tool;
  Playback playback;
  bool panel_visible = true;
  bool keep_running = false;
};

}  // namespace clview::viewer
