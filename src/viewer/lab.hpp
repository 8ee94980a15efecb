#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "viewer/display/canvas.hpp"
#include "viewer/display/window.hpp"
#include "viewer/document/history.hpp"
#include "viewer/document/recipe.hpp"
#include "viewer/services/background_jobs.hpp"
#include "viewer/services/engine.hpp"
#include "viewer/services/source.hpp"
#include "viewer/timing/meter.hpp"
#include "viewer/timing/recorder.hpp"
#include "viewer/view/inspection.hpp"
#include "viewer/viewer.hpp"

namespace clview::viewer {

struct Spin {
  bool on = false;
  double speed = default_spin;
};

struct Dialog {
  enum class Kind { none, help, open, save };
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

// Everything that the window shows and edits. The panel, the keys and the frame loop are functions of it.
struct Lab {
  explicit Lab(Setup& setup);

  // The whole chain on the present image, as it is saved.
  [[nodiscard]] Job full_job() const;

  // With the inspection's histogram and last filter.
  [[nodiscard]] Job shown_job() const;

  // Frames that are measured run the whole chain.
  [[nodiscard]] bool measuring() const { return recorder || counting_frames; }

  Chain& chain() { return recipe.present.chain; }

  // In this order: what holds GL objects needs the window, and the engine needs the first job.
  Window window;
  Messages messages;
  Source source;
  History<Recipe> recipe;
  Method method;
  Engine engine;
  Canvas canvas;
  BackgroundJobs background_jobs;

  Spin spin;
  FrameClock clock;
  Viewport viewport;
  Inspection inspection;
  Meter meter;
  RunFacts facts;
  std::optional<Recorder> recorder;
  bool recording_failed = false;
  bool counting_frames = false;
  bool keep_running = false;
  bool panel_visible = true;
  Dialog dialog;
};

}  // namespace clview::viewer
