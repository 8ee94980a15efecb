#include "viewer/viewer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "core/parse/chain_text.hpp"
#include "system/error.hpp"
#include "system/files/streams.hpp"
#include "system/process/signals.hpp"
#include "system/then_always.hpp"
#include "viewer/frame_loop.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;

// Several times the longest launch.
constexpr std::chrono::milliseconds wait_for_the_worker{300};

void refuse_to_replace(std::vector<fs::path> inputs, const Chain& chain, const fs::path& output) {
  inputs.append_range(files_of(chain));
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return same_file(input, output); })) {
    throw Error("{} is an input, and would be replaced; choose another name", output.string());
  }
}

void refuse_to_destroy(const fs::path& output, const Setup& setup, bool (*is_own)(const fs::path&)) {
  std::error_code error;
  if (setup.overwrite || !fs::is_regular_file(output, error) || fs::is_empty(output, error) || is_own(output)) return;
  throw Error("{} is there already, and clview did not write it; choose another name, or give --overwrite",
              output.string());
}

// A bad name should fail now, not after the session that it was meant to keep.
void check_outputs(const Setup& setup) {
  std::vector<fs::path> inputs = setup.images;
  inputs.append_range(setup.other_inputs);
  if (!setup.stats.empty()) {
    Recorder::check_name(setup.stats);
    refuse_to_replace(inputs, setup.recipe.chain, setup.stats);
    refuse_to_destroy(setup.stats, setup, Recorder::is_recording);
  }
  if (!setup.screenshot.empty()) {
    output_format(setup.screenshot);
    refuse_to_replace(inputs, setup.recipe.chain, setup.screenshot);
    refuse_to_destroy(setup.screenshot, setup, is_own_screenshot);
    const OutputFile never_committed(setup.screenshot, Existing::replace);
  }
}

bool save_screenshot(App& app, FrameLoop& loop, const fs::path& path) {
  return path.empty() || app.messages.attempt(Topic::action, [&] {
    refuse_to_replace(app.source.files(), app.document.chain(), path);
    Notices notices;
    write_image(path, loop.screenshot(), {.screenshot = true}, notices);
  });
}

}  // namespace

bool run(Setup setup) {
  check_outputs(setup);
  catch_quit_signals();
  const Notices notices = setup.first.notices;
  App app(setup);
  app.messages.notify(notices);
  FrameLoop loop(app, setup);
  then_always([&] { loop.run(); }, [&] { app.recording.stop(app.messages); });
  const bool captured = save_screenshot(app, loop, setup.screenshot);
  app.window.hide();
  app.tuning.stop();
  const bool stopped = app.engine.finish(wait_for_the_worker);
  const bool saved = app.background_jobs.finish(app.messages);

  if (const EngineStatus& status = app.engine.status(); status.device) {
    fmt::print(results_file(), "{}, {}, {}; start-up {:.0f} ms\n", status.device->name, name(status.method),
               name(status.route), loop.startup_ms());
  }
  fmt::print(results_file(), "{}\n", to_text(loop.tallies().pooled()));
  // The edits of an ordinary session are no comparison.
  const std::vector<SettingSummary> settings = loop.tallies().summaries();
  const auto steady =
      std::ranges::count_if(settings, [](const SettingSummary& each) { return each.frames.frames > 1; });
  if (steady > 1 || (settings.size() > 1 && (setup.frames || !setup.stats.empty())))
    fmt::print(results_file(), "\n{}", to_table(settings));
  // A person mends a kernel with the window open, but a script must hear of it.
  const bool never_ran = setup.frames && !app.engine.result() && !app.messages.problems().empty();
  const bool succeeded = !never_ran && captured && saved && !app.recording.failed() && !app.source.stream_failed();
  // A kernel that never returns cannot be stopped, and every file is finished by now.
  if (!stopped) std::_Exit(std::fflush(results_file()) == 0 && succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
  return succeeded;
}

}  // namespace clview::viewer
