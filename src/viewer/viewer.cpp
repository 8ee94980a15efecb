#include "viewer/viewer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <tuple>

#include "core/parse/chain_text.hpp"
#include "system/error.hpp"
#include "system/process/signals.hpp"
#include "system/then_always.hpp"
#include "viewer/actions.hpp"
#include "viewer/frame.hpp"
#include "viewer/lab.hpp"
#include "viewer/services/file_watcher.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;

constexpr double short_wait_seconds = 0.008;

std::vector<fs::path> files_of(const Chain& chain) {
  std::vector<fs::path> files;
  for (const Filter& filter : chain) std::ranges::copy(clview::files_of(filter), std::back_inserter(files));
  return files;
}

void refuse_to_replace(std::vector<fs::path> inputs, const Chain& chain, const fs::path& output) {
  std::ranges::copy(files_of(chain), std::back_inserter(inputs));
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return same_file(input, output); })) {
    throw Error("{} is an input, and would be replaced; choose another name", output.string());
  }
}

// A bad name should fail now, not after the session that it was meant to keep.
void check_outputs(const Setup& setup) {
  std::vector<fs::path> inputs = setup.images;
  std::ranges::copy(setup.other_inputs, std::back_inserter(inputs));
  if (!setup.stats.empty()) {
    Recorder::check_name(setup.stats);
    refuse_to_replace(inputs, setup.recipe.chain, setup.stats);
  }
  if (!setup.screenshot.empty()) {
    output_format(setup.screenshot);
    refuse_to_replace(inputs, setup.recipe.chain, setup.screenshot);
    const OutputFile never_committed(setup.screenshot, Existing::replace);
  }
}

// Draws frames while there is a reason to, and otherwise sleeps.
class Loop {
 public:
  Loop(Lab& lab, FrameMaker& maker, Clock::time_point started) : lab_(lab), maker_(maker), watcher_(started) {}

  FrameSummary run(std::optional<std::int64_t> frame_limit) {
    FrameTally tally;
    Clock::time_point mark = Clock::now();
    bool drew = true;
    for (std::int64_t frames = 0; frames != frame_limit && !lab_.window.closing() && !quit_signalled();) {
      const bool may_sleep = !drew && !busy();
      if (lab_.window.handle_events(may_sleep ? sleep_seconds() : 0)) frames_due_ = settling_frames;
      if (may_sleep) mark = Clock::now();
      poll_background();

      drew = busy();
      if (!drew) continue;
      const bool was_compiling = lab_.engine.compiling();
      const FrameTimes times = maker_.make(mark);
      tally.add(times.frame_ms);
      record(lab_, times);
      warm_up();
      // The panel was laid out before the engine saw a build start or end.
      frames_due_ = lab_.engine.compiling() != was_compiling ? settling_frames : std::max(frames_due_ - 1, 0);
      ++frames;
    }
    return tally.summary();
  }

 private:
  [[nodiscard]] bool busy() const { return frames_due_ > 0 || maker_.continuous(); }

  // Signals and background_jobs do not end a wait, so they are seen when the files are next polled.
  [[nodiscard]] double sleep_seconds() const {
    if (lab_.engine.compiling() || lab_.source.loading()) return short_wait_seconds;
    return std::max(-seconds_since(watcher_.next_poll()), 0.001);
  }

  void poll_background() {
    bool changed = poll_files();
    changed |= lab_.background_jobs.update(lab_.messages);
    changed |= lab_.messages.expire();
    changed |= !busy() && lab_.engine.compiling() && lab_.engine.build_finished(lab_.shown_job());
    changed |= poll_source();
    if (changed) frames_due_ = settling_frames;
  }

  // A stream's frame is no change of setting, and is drawn no more often than it must be.
  bool poll_source() {
    if (!lab_.source.update(lab_.messages)) return false;
    if (lab_.source.streaming()) {
      // The readouts are laid out before the chain runs, so they are a frame behind it.
      const bool readouts = lab_.inspection.histogram || lab_.inspection.pixel_values;
      frames_due_ = std::max(frames_due_, readouts ? 2 : 1);
      return false;
    }
    note_change(lab_);
    return true;
  }

  bool poll_files() {
    const Clock::time_point now = Clock::now();
    if (!watcher_.due(now)) return false;
    const std::vector<fs::path>& images = lab_.source.files();
    const fs::path image = images.empty() ? "" : images[lab_.source.position()];
    std::vector<fs::path> files = files_of(lab_.chain());
    if (!image.empty()) files.push_back(image);

    std::vector<fs::path> changed = watcher_.poll(files, now);
    if (std::erase(changed, image) > 0) lab_.source.reload();
    // What would mend a failed read, such as a missing header, need not be among the files watched.
    const bool retry = lab_.messages.problems().contains(Topic::filter_files);
    return (retry || !changed.empty()) && reload_filters(lab_);
  }

  void warm_up() {
    const Job& job = lab_.engine.running_job();
    const Needs needs{job.method, job.image->depth(), has_custom_kernel(job.chain)};
    if (std::exchange(warmed_, needs) != needs) lab_.engine.warm_up(job);
  }

  using Needs = std::tuple<Method, Depth, bool>;

  Lab& lab_;
  FrameMaker& maker_;
  FileWatcher watcher_;
  std::optional<Needs> warmed_;
  int frames_due_ = settling_frames;
};

void explain_route(const Bridge& bridge) {
  for (const auto& [route, problem] : bridge.passed_over()) {
    std::cerr << fmt::format("clview: passed over {}: {}\n", name(route), problem);
  }
}

bool save_screenshot(Lab& lab, FrameMaker& maker, const fs::path& path) {
  return path.empty() || lab.messages.attempt(Topic::action, [&] {
    refuse_to_replace(lab.source.files(), lab.chain(), path);
    Notices notices;
    write_image(path, maker.screenshot(), {}, notices);
  });
}

}  // namespace

bool run(Setup setup) {
  check_outputs(setup);
  catch_quit_signals();
  const Notices notices = setup.first.notices;
  Lab lab(setup);
  FrameMaker maker(lab);
  explain_route(lab.engine.bridge());
  lab.messages.notify(notices);
  maker.rehearse();

  lab.window.show();
  lab.facts.startup_ms = seconds_since(setup.started) * 1000;
  if (!setup.stats.empty()) lab.recorder.emplace(setup.stats, Existing::replace, lab.facts);

  FrameSummary summary;
  then_always([&] { summary = Loop(lab, maker, setup.started).run(setup.frames); }, [&] { stop_recording(lab); });
  const bool captured = save_screenshot(lab, maker, setup.screenshot);
  const bool saved = lab.background_jobs.finish(lab.messages);
  fmt::print("{}, {}, {}; start-up {:.0f} ms\n{}\n", lab.engine.device().name, name(lab.engine.method()),
             name(lab.engine.bridge().route()), lab.facts.startup_ms, to_text(summary));
  return captured && saved && !lab.recording_failed && !lab.source.stream_failed();
}

}  // namespace clview::viewer
