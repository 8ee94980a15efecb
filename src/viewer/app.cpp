#include "viewer/app.hpp"

#include <algorithm>

#include "viewer/display/screenshot.hpp"
#include "viewer/worker/runner.hpp"

namespace clview::viewer {
namespace {

// Runs on the worker's thread. Background jobs get the same device, or the same failure.
std::unique_ptr<OrderTaker> start_runner(const SharedGlContext& context, const std::string& spec, Route route,
                                         std::promise<Device>& device) {
  try {
    auto runner = std::make_unique<Runner>(context, spec, route);
    device.set_value(runner->device());
    return runner;
  } catch (...) {
    device.set_exception(std::current_exception());
    throw;
  }
}

}  // namespace

App::App(Setup& setup)
    : window(setup.window, setup.vsync),
      worker_context(window.handle()),
      source(std::move(setup.first), setup.images, Window::wake),
      document{History(setup.recipe), setup.method, {setup.spin != 0, setup.spin != 0 ? setup.spin : default_spin}},
      recording(setup.stats),
      counting_frames(setup.frames.has_value()),
      setting(document.job(source.from_stream() ? nullptr : source.image())),
      engine([this, spec = setup.device,
              route = setup.route] { return start_runner(worker_context, spec, route, device); },
             Window::wake, shown_job()) {}

Job App::shown_job() const {
  Job job = document.job(source.image());
  job.histogram = view.inspection.histogram;
  if (view.inspection.last_filter && !measuring())
    job.chain.resize(std::min<std::size_t>(job.chain.size(), *view.inspection.last_filter + 1));
  return job;
}

std::optional<FrameClock> App::shown_clock() const {
  return engine.result() ? std::optional(engine.result()->clock) : std::nullopt;
}

std::shared_ptr<const Image> App::shown_picture() const {
  const Result& result = engine.result().value();
  Image picture = download(result.texture, result.info);
  picture.tags = result.input->tags;
  return std::make_shared<const Image>(std::move(picture));
}

void App::notice_edits() {
  Job now = document.job(source.from_stream() ? nullptr : source.image());
  if (now == setting) return;
  if (now.image != setting.image) view.playback.forget_previous();
  setting = std::move(now);
  note_change();
}

void App::spin_by(double degrees) {
  document.recipe.amend([&](Recipe& recipe) { turn(recipe.chain, degrees); });
  turn(setting.chain, degrees);
}

void App::note_change() {
  ++changes;
  meter.note_change();
  background_jobs.forget_verdicts();
}

}  // namespace clview::viewer
