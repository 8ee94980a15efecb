// The commands that read and write files.
#include <fmt/format.h>

#include "core/parse/chain_text.hpp"
#include "viewer/control/controller.hpp"
#include "viewer/document/apply_command.hpp"
#include "viewer/document/example_kernels.hpp"

namespace clview::viewer {

namespace fs = std::filesystem;

void Controller::run(const OpenFiles& open) {
  if (open.files.empty()) return;
  app_.messages.clear(Topic::action);
  std::vector<fs::path> images;
  for (const fs::path& file : open.files) {
    try {
      if (is_directory(file) || is_image_file(file)) {
        images.append_range(with_folders_listed({file}));
      } else {
        add_file(app_.document.chain(), file);
      }
    } catch (const std::exception& error) {
      app_.messages.report(Topic::action, describe(error));
    }
  }
  app_.source.open(images);
}

void Controller::run(const AddKernel& add) {
  attempt([&] {
    const fs::path path = write_example_kernel(add.example);
    add_file(app_.document.chain(), path);
    app_.messages.notify(fmt::format("edit {}; it runs again at each save", fs::absolute(path).string()));
  });
}

bool Controller::reload_filters() {
  Messages& messages = app_.messages;
  const Chain before = app_.document.chain();
  const auto problems = messages.problems();
  std::string problem;
  app_.document.recipe.amend([&](Recipe& recipe) {
    for (Filter& filter : recipe.chain) {
      try {
        reload(filter);
      } catch (const std::exception& error) {
        problem = describe(error);
      }
    }
  });
  messages.update(Topic::filter_files, problem);
  return before != app_.document.chain() || problems != messages.problems();
}

Job Controller::job_to_keep() const {
  Job job = app_.document.job(app_.source.image());
  job.chain = app_.engine.status().kernels.fitted(job.chain);
  return job;
}

fs::path Controller::free_name(std::string_view ending, const fs::path& folder) const {
  return next_free_path(folder / fs::path(app_.source.name()).stem().concat(ending));
}

fs::path Controller::free_picture_name(const fs::path& folder) const {
  const Depth depth = app_.document.recipe.present.settings.depth.value_or(app_.source.image()->depth());
  // PNG would clip floats, and `apply` would put only the first page in it.
  return free_name(depth == Depth::f32 || app_.source.page_count() > 1 ? "-filtered.tif" : "-filtered.png", folder);
}

void Controller::run(const SavePictureAs& save) {
  attempt([&] {
    // A frame that was made from earlier ones cannot be made again.
    const bool from_the_screen = app_.engine.status().remembers && app_.engine.result();
    app_.background_jobs.save(from_the_screen ? Job{app_.shown_picture()} : job_to_keep(),
                              app_.shown_clock().value_or(FrameClock{}), save.path, save.quality);
    if (app_.view.dialog.kind == Dialog::Kind::save) app_.view.dialog = {};
  });
}

void Controller::save_chain() {
  attempt([&] {
    const fs::path path = free_name(".chain");
    write_file(path, "# For clview --chain\n" + to_chain_file(job_to_keep().chain, path.parent_path()),
               Existing::refuse);
    app_.messages.notify("saved " + path.string());
  });
}

void Controller::copy_command() {
  const fs::path& input = app_.source.path();
  const std::string command = apply_command(job_to_keep(), input.empty() ? "INPUT" : input,
                                            app_.source.from_stream() ? input : free_picture_name());
  app_.window.set_clipboard(command);
  app_.messages.notify("copied: " + command);
}

void Controller::toggle_recording() {
  Recording& recording = app_.recording;
  if (!recording.active()) return attempt([&] { recording.start(free_name("-frames.csv"), Existing::refuse); });
  if (const auto summary = recording.stop(app_.messages)) app_.messages.notify(*summary);
}

}  // namespace clview::viewer
