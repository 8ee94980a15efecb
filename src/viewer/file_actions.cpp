#include <fmt/format.h>

#include "core/parse/chain_text.hpp"
#include "viewer/actions.hpp"
#include "viewer/document/apply_command.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;

fs::path free_name(const Lab& lab, std::string_view ending) {
  return next_free_path(fs::path(lab.source.name()).stem().concat(ending));
}

}  // namespace

void open_files(Lab& lab, const std::vector<fs::path>& files) {
  if (!files.empty()) lab.messages.clear(Topic::action);
  std::vector<fs::path> images;
  for (const fs::path& file : files) {
    try {
      if (is_image_file(file)) {
        images.push_back(file);
      } else {
        add_file(lab.chain(), file);
      }
    } catch (const std::exception& error) {
      lab.messages.report(Topic::action, describe(error));
    }
  }
  lab.source.open(images);
}

bool reload_filters(Lab& lab) {
  const Chain before = lab.chain();
  const auto problems = lab.messages.problems();
  std::string problem;
  lab.recipe.amend([&](Recipe& recipe) {
    for (Filter& filter : recipe.chain) {
      try {
        reload(filter);
      } catch (const std::exception& error) {
        problem = describe(error);
      }
    }
  });
  if (problem.empty()) {
    lab.messages.clear(Topic::filter_files);
  } else {
    lab.messages.report(Topic::filter_files, problem);
  }
  if (before != lab.chain()) note_change(lab);
  return before != lab.chain() || problems != lab.messages.problems();
}

fs::path free_picture_name(const Lab& lab) {
  // PNG would clip floats.
  return free_name(lab, lab.engine.result().info.depth() == Depth::f32 ? "-filtered.tif" : "-filtered.png");
}

void save_picture(Lab& lab, const fs::path& path) {
  lab.messages.attempt(Topic::action, [&] { lab.background_jobs.save(lab.full_job(), lab.clock, path); });
}

void save_chain(Lab& lab) {
  lab.messages.attempt(Topic::action, [&] {
    const fs::path path = free_name(lab, ".chain");
    write_file(path, "# For clview --chain\n" + to_chain_file(lab.chain(), path.parent_path()), Existing::refuse);
    lab.messages.notify("saved " + path.string());
  });
}

void copy_command(Lab& lab) {
  const fs::path& input = lab.source.path();
  const std::string command =
      apply_command(lab.full_job(), input.empty() ? "INPUT" : input, input == "-" ? input : free_picture_name(lab));
  lab.window.set_clipboard(command);
  lab.messages.notify("copied: " + command);
}

void toggle_recording(Lab& lab) {
  if (lab.recorder) {
    const std::string notice =
        fmt::format("recorded {} frames to {}", lab.recorder->frames(), lab.recorder->path().string());
    stop_recording(lab);
    if (!lab.messages.problems().contains(Topic::action)) lab.messages.notify(notice);
    return;
  }
  lab.messages.attempt(Topic::action,
                       [&] { lab.recorder.emplace(free_name(lab, "-frames.csv"), Existing::refuse, lab.facts); });
}

void record(Lab& lab, const FrameTimes& times) {
  if (!lab.recorder) return;
  const Engine& engine = lab.engine;
  try {
    lab.recorder->add({times, engine.bridge().route(), engine.method(), to_text(engine.running_job().chain),
                       engine.result().delivery.stages});
  } catch (const std::exception& error) {
    lab.messages.report(Topic::action, "the recording has stopped: " + describe(error));
    lab.recording_failed = true;
    lab.recorder.reset();
  }
}

void stop_recording(Lab& lab) {
  if (!lab.recorder) return;
  lab.recording_failed |= !lab.messages.attempt(Topic::action, [&] { lab.recorder->finish(); });
  lab.recorder.reset();
}

}  // namespace clview::viewer
