#pragma once

#include <future>

#include "viewer/display/canvas.hpp"
#include "viewer/display/window.hpp"
#include "viewer/document/document.hpp"
#include "viewer/services/background_jobs.hpp"
#include "viewer/services/comparer.hpp"
#include "viewer/services/kernel_tuning.hpp"
#include "viewer/services/printed_lines.hpp"
#include "viewer/services/session_keeper.hpp"
#include "viewer/services/source.hpp"
#include "viewer/timing/meter.hpp"
#include "viewer/timing/recording.hpp"
#include "viewer/view/view_state.hpp"
#include "viewer/viewer.hpp"
#include "viewer/worker/engine.hpp"

namespace clview::viewer {

// Owns the viewer's parts, which know nothing of each other. Only the frame loop and the controller see them all.
struct App {
  explicit App(Setup& setup);

  // With what the inspection and the crop tool ask for.
  [[nodiscard]] Job shown_job() const { return shown_job(engine.result().has_value()); }
  [[nodiscard]] Job shown_job(bool has_result) const;
  [[nodiscard]] SavedSession session() const;
  [[nodiscard]] std::optional<FrameClock> shown_clock() const;
  // The engine has a result. It is read back from its texture.
  [[nodiscard]] std::shared_ptr<const Image> shown_picture() const;
  // Frames that are measured run the whole chain.
  [[nodiscard]] bool measuring() const { return recording.active() || counting_frames; }
  // What was measured or verified before no longer describes what runs.
  void note_change();
  // Calls note_change if the chain, its settings, the method or the picture differ from the last look.
  void notice_edits();
  // Turns the first rotate. That is no edit, and neither is a stream's next frame.
  void spin_by(double degrees);

  // In this order: what holds GL objects needs the window, and the engine needs the first job.
  PrintedLines printed;
  Window window;
  SharedGlContext worker_context;
  Messages messages;
  Source source;
  Document document;
  ViewState view;
  Comparer comparer;
  SessionKeeper session_keeper;
  Meter meter;
  Recording recording;
  bool counting_frames = false;
  int changes = 0;  // how often note_change has been called
  Job setting;      // as notice_edits last saw it
  std::promise<Device> device;
  std::shared_future<Device> started_device = device.get_future();
  BackgroundJobs background_jobs{started_device};
  KernelTuning tuning{started_device};
  Engine engine;
  Canvas canvas;
};

}  // namespace clview::viewer
