#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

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
  std::string text;  // the path being typed
  bool wants_focus = true;
  std::optional<std::filesystem::path> listed_folder;
  std::vector<Entry> entries;
};

// How the document is looked at. None of it is saved, or undone.
struct ViewState {
  Viewport viewport;
  Inspection inspection;
  Dialog dialog;
  Playback playback;
  bool panel_visible = true;
  bool keep_running = false;
};

}  // namespace clview::viewer
