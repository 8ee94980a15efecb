#include "viewer/frame_loop.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "core/filters/operation.hpp"
#include "core/parse/chain_text.hpp"
#include "system/process/signals.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// The window stays hidden this long for a first result, which spares most starts a flash of the unfiltered picture.
constexpr auto wait_before_showing = 250ms;
// A run that ends within this is drawn in the same turn. The rest of a screen refresh is left for drawing.
constexpr auto wait_for_a_quick_run = 10ms;
// Between redraws while a run goes on and there is no input. On a CPU they take cores from the run.
constexpr auto busy_redraw_on_a_gpu = 10ms;
constexpr auto busy_redraw_on_a_cpu = 100ms;

RunFacts facts_of(const EngineStatus& status, bool vsync, double startup_ms) {
  RunFacts facts{.opengl = {{"renderer", gl_string(GL_RENDERER)},
                            {"vendor", gl_string(GL_VENDOR)},
                            {"version", gl_string(GL_VERSION)}},
                 .vsync = vsync,
                 .startup_ms = startup_ms};
  if (const auto& device = status.device) {
    facts.opencl = {{"device", device->name},
                    {"platform", device->platform_name},
                    {"version", device->version},
                    {"driver", device->driver_version}};
  }
  return facts;
}

}  // namespace

FrameLoop::FrameLoop(App& app, const Setup& setup)
    : app_(app), setup_(setup), controller_(app), screen_(app, controller_), watcher_(setup.started) {}

void FrameLoop::run() {
  // Fonts are built while the device starts, and shaders before the clock does.
  screen_.lay_out();
  const ImageInfo& first = app_.source.image()->info;
  app_.view.inspection.range.note(first, at_depth(first, setup_.recipe.settings.depth.value_or(first.depth())), {});
  const bool ready = collect(opened_ + wait_before_showing - Clock::now()) == Outcome::Kind::ran;
  screen_.lay_out();
  screen_.paint();
  glFinish();
  app_.window.show();
  opened_ = Clock::now();
  if (ready) end_frame({});

  while (frames_ != setup_.frames && !app_.window.closing() && !quit_signalled()) {
    const bool awake = redraws_due_ > 0 || wants_run();
    if (!awake) {
      app_.engine.rest();
      glFlush();  // Mesa frees a texture that the worker deleted only once this context is flushed
    }
    if (app_.window.handle_events(awake ? 0 : sleep_seconds()) || screen_.holds_keys()) redraws_due_ = settling_frames;
    poll_background();
    turn();
  }
  if (!startup_ms_) end_start_up();
  if (has_started()) app_.session_keeper.finish(app_.session(), app_.messages);
}

bool FrameLoop::has_started() const { return app_.engine.status().device || app_.changes > 0; }

void FrameLoop::turn() {
  const Clock::time_point start = Clock::now();
  std::optional<Outcome::Kind> outcome = collect(0ms);
  const bool has_news = outcome == Outcome::Kind::ran || outcome == Outcome::Kind::failed;
  const bool may_order = app_.engine.idle() && (!has_news || overlaps());
  const bool redraws = redraws_due_ > 0 || start >= next_busy_redraw().value_or(Clock::time_point::max());
  const auto ends_a_frame = [&] {
    return outcome == Outcome::Kind::ran || outcome == Outcome::Kind::failed ||
           (outcome == Outcome::Kind::unchanged && continuous());
  };

  FrameTimes times;
  Clock::time_point mark = Clock::now();
  screen_.take_input();
  app_.notice_edits();
  if (may_order) advance_spin();
  // A look at a build in the background seldom has anything to show.
  const bool laid_out = redraws || ends_a_frame() || (may_order && !app_.engine.status().compiling && wants_run());
  if (laid_out && !app_.window.shape().hidden) screen_.lay_out();
  app_.notice_edits();
  times.draw_ms = lap_ms(mark);

  if (may_order && wants_run()) {
    order_run(app_.shown_job(), start);
    if (!overlaps() && !has_news) outcome = collect(wait_for_a_quick_run);
  } else if (!app_.engine.idle()) {
    app_.engine.supersede(app_.shown_job());
  }
  if (!redraws && !ends_a_frame()) return;
  if (!laid_out && !app_.window.shape().hidden) screen_.lay_out();
  present(times);
  if (outcome == Outcome::Kind::ran) end_frame(times);
  if (outcome == Outcome::Kind::failed) ++frames_;
}

std::optional<Outcome::Kind> FrameLoop::collect(Clock::duration wait) {
  if (app_.engine.idle()) return std::nullopt;
  const EngineStatus status = app_.engine.status();
  const auto problems = app_.messages.problems();
  const std::optional<Outcome::Kind> outcome = app_.engine.collect(wait, app_.messages);
  if (outcome == Outcome::Kind::ran) {
    const Result& result = *app_.engine.result();
    app_.canvas.show_result({result.texture, result.info, result.room});
    app_.comparer.note_new_result();
    app_.view.inspection.range.note(result.input->info, result.info, result.survey);
    shown_ = pending_;
  }
  if (status != app_.engine.status() || problems != app_.messages.problems()) redraws_due_ = settling_frames;
  return outcome;
}

void FrameLoop::order_run(const Job& job, Clock::time_point turn_start) {
  if (!continuous()) last_frame_.reset();
  pending_ = {turn_start, app_.changes, app_.measuring() && startup_ms_};
  Playback& playback = app_.view.playback;
  const bool always = app_.measuring() || app_.view.keep_running || playback.due();
  app_.engine.order(job, playback.next(app_.shown_clock()), always);
}

void FrameLoop::present(FrameTimes& times) {
  redraws_due_ = std::max(redraws_due_ - 1, 0);
  Clock::time_point mark = last_redraw_ = Clock::now();
  if (app_.window.shape().hidden) return;
  screen_.paint();
  times.draw_ms += lap_ms(mark);
  app_.window.present();
  glFinish();  // or the wait for the screen would be charged to the next run, which may also need the older texture
  times.present_ms = lap_ms(mark);
}

void FrameLoop::end_frame(FrameTimes times) {
  const Result& result = *app_.engine.result();
  const EngineStatus& status = app_.engine.status();
  const bool first = !startup_ms_;
  const Clock::time_point now = Clock::now();
  times.frame_ms = milliseconds_since(first ? result.started : last_frame_.value_or(shown_.turn_start), now);
  times.compute_ms = result.compute_ms;
  times.transfer_ms = result.transfer_ms;
  if (first) end_start_up();
  last_frame_ = continuous() ? std::optional(first ? Clock::now() : now) : std::nullopt;

  const FrameRecord record{
      times,
      {std::string(name(status.method)), std::string(name(status.route)), to_text(result.chain), result.input->size()},
      result.stages};
  app_.meter.add(record);
  // The panel was laid out before this result came. A stream's frame is drawn no more often than it must be.
  const Inspection& inspection = app_.view.inspection;
  if (!continuous() && !app_.source.streaming()) app_.meter.refresh();
  if (!app_.source.streaming() || inspection.histogram || inspection.pixel_values)
    redraws_due_ = std::max(redraws_due_, continuous() ? 0 : 1);
  // It is on show, but does not describe the present setting.
  if (status.compiling || result.warming_up || shown_.changes != app_.changes) app_.meter.note_change();

  if (first || shown_.measured != app_.measuring()) return;
  ++frames_;
  tallies_.add(record.setting, times.frame_ms, times.compute_ms);
  app_.recording.add(record, app_.messages);
}

void FrameLoop::end_start_up() {
  startup_ms_ = milliseconds_since(setup_.started);
  for (const std::string& line : app_.engine.status().advice) std::cerr << "clview: " + line + '\n';
  app_.recording.open_planned(facts_of(app_.engine.status(), setup_.vsync, *startup_ms_));
}

bool FrameLoop::spinning() const {
  const Spin& spin = app_.document.spin;
  return startup_ms_ && spin.on && spin.speed != 0 && first_active(app_.document.chain(), "rotate") != nullptr;
}

bool FrameLoop::continuous() const {
  if (app_.measuring()) return !app_.engine.stopped();
  // A kernel would only crash again, and a tuning would be disturbed.
  const bool failed = app_.messages.problems().contains(Topic::run) && has_custom_kernel(app_.document.chain());
  if (failed || app_.tuning.busy()) return false;
  const bool playing = app_.engine.status().animated && !app_.view.playback.paused();
  return !app_.window.shape().hidden && (spinning() || app_.view.keep_running || playing);
}

// It costs a frame of delay, which is worth it only when frames are not paced by the screen. A CPU would only share
// its cores between the two.
bool FrameLoop::overlaps() const { return on_a_gpu() && !setup_.vsync && continuous() && !app_.source.streaming(); }

bool FrameLoop::on_a_gpu() const {
  const auto& device = app_.engine.status().device;
  return device && device->kind != DeviceKind::cpu;
}

bool FrameLoop::wants_run() const {
  return app_.engine.idle() && (continuous() || app_.view.playback.due() || app_.engine.wants_order(app_.shown_job()));
}

// The angle moves only as a run starts, so a spin never makes the run in progress out of date.
void FrameLoop::advance_spin() {
  if (!spinning() || !continuous()) return last_spin_.reset();
  if (!last_spin_) last_spin_ = Clock::now();
  // Whole thousandths of a degree keep the chain's text short.
  spin_owed_ += app_.document.spin.speed * lap_ms(*last_spin_);
  const double thousandths = std::round(spin_owed_);
  spin_owed_ -= thousandths;
  app_.spin_by(thousandths / 1000);
}

std::optional<Clock::time_point> FrameLoop::next_busy_redraw() const {
  if (on_a_gpu() && !app_.engine.idle()) return last_redraw_ + busy_redraw_on_a_gpu;
  return app_.engine.busy_sign() ? std::optional(last_redraw_ + busy_redraw_on_a_cpu) : std::nullopt;
}

// The worker ends a wait. Signals and background jobs do not, so they are seen when the files are next polled.
double FrameLoop::sleep_seconds() const {
  Clock::time_point until = std::min(watcher_.next_poll(), next_busy_redraw().value_or(Clock::time_point::max()));
  if (app_.engine.status().compiling || app_.source.loading())
    until = std::min(until, Clock::now() + build_poll_interval);
  return std::max(-seconds_since(until), 0.0005);
}

void FrameLoop::poll_background() {
  bool changed = poll_files();
  changed |= app_.background_jobs.update(app_.messages);
  changed |= app_.tuning.update(app_.document.chain(), app_.messages);
  changed |= app_.printed.update();
  if (const auto& result = app_.engine.result())
    changed |= app_.comparer.update([this] { return app_.shown_picture(); }, result->input, app_.messages);
  changed |= app_.messages.expire();
  if (has_started()) app_.session_keeper.keep(app_.session(), app_.changes, app_.messages);
  // Every frame of a stream is shown, so the next waits until the last has had its run.
  const bool wants_frame = app_.engine.idle() && app_.engine.has_finished(*app_.source.image());
  changed |= app_.source.update(app_.messages, wants_frame) && !app_.source.streaming();
  if (changed) redraws_due_ = settling_frames;
}

bool FrameLoop::poll_files() {
  const Clock::time_point now = Clock::now();
  if (!watcher_.due(now)) return false;
  const std::vector<fs::path>& images = app_.source.files();
  const fs::path image = images.empty() ? "" : images[app_.source.position()];
  std::vector<fs::path> files = files_of(app_.document.chain());
  if (!image.empty()) files.push_back(image);
  std::vector<fs::path> changed = watcher_.poll(files, now);
  if (std::erase(changed, image) > 0) app_.source.reload();
  // What would mend a failed read, such as a missing header, need not be among the files watched.
  const bool retry = app_.messages.problems().contains(Topic::filter_files);
  return (retry || !changed.empty()) && controller_.reload_filters();
}

}  // namespace clview::viewer
