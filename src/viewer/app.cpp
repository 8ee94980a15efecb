#include "viewer/app.hpp"

#include <algorithm>

#include "core/filters/operation.hpp"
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
             Window::wake, shown_job(false), !setup.resumed) {}

Job App::shown_job(bool has_result) const {
  Job job = document.job(source.image());
  const Inspection& inspection = view.inspection;
  job.histogram = inspection.histogram;
  if (job.histogram) job.histogram_range = inspection.range.histogram_range();
  // Frames that are measured do no work on the mere chance that the range should change.
  const ImageInfo input = at_depth(job.image->info, job.settings.depth.value_or(job.image->depth()));
  job.extent =
      inspection.range.automatic() || (inspection.range.is_undecided_about(input) && !(measuring() && has_result));
  if (measuring()) return job;
  const std::size_t stages = view.crop_tool ? view.crop_tool->filter : inspection.last_filter.value_or(max_filters) + 1;
  job.chain.resize(std::min(job.chain.size(), stages));
  return job;
}

SavedSession App::session() const {
  return {document.recipe.present, document.method, document.spin.on ? document.spin.speed : 0,
          source.path() == "-" ? "" : source.path(), source.page()};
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
