#include "viewer/control/controller.hpp"

#include <algorithm>

#include "viewer/panel/toolkit/gui.hpp"

namespace clview::viewer {
namespace {

constexpr double far_turn = 15;
constexpr double fine_turn = 0.1;

// Goes round an enum's values, leaving out the first, which is `automatic`.
template <class Choice>
Choice after(Choice choice, const auto& names) {
  return static_cast<Choice>(static_cast<std::size_t>(choice) % (names.size() - 1) + 1);
}

template <class Value>
void set(Value& setting, Value value) {
  setting = value;
}
void flip(bool& setting) { setting = !setting; }
void toggle(View& shown, View view) { shown = shown == view ? View::result : view; }

}  // namespace

void Controller::carry_out(const Command& command) {
  std::visit([this](const auto& held) { run(held); }, command);
}

// clang-format off
void Controller::run(Action action) {
  Document& document = app_.document;
  ViewState& view = app_.view;
  Inspection& inspection = view.inspection;
  switch (action) {
    case Action::turn_left: return turn_by(1);
    case Action::turn_right: return turn_by(-1);
    case Action::turn_left_far: return turn_by(far_turn);
    case Action::turn_right_far: return turn_by(-far_turn);
    case Action::turn_left_finely: return turn_by(fine_turn);
    case Action::turn_right_finely: return turn_by(-fine_turn);
    case Action::toggle_guides: return flip(inspection.guides);
    case Action::toggle_crop_tool: return toggle_crop_tool();
    case Action::end_crop_tool: return view.crop_tool.reset();
    case Action::toggle_spin: return toggle_spin();
    case Action::next_preset: return attempt([&] { next_preset(document.chain()); });
    case Action::undo:
    case Action::redo:
      action == Action::undo ? document.recipe.undo() : document.recipe.redo();
      reload_filters();  // a step of the history holds what the files held then
      return;
    case Action::fit: return view.viewport.fit();
    case Action::actual_size: return zoom_to(1);
    case Action::zoom_in: return zoom_to(view.viewport.zoom() * 2);
    case Action::zoom_out: return zoom_to(view.viewport.zoom() / 2);
    case Action::toggle_panel: return flip(view.panel_visible);
    case Action::toggle_full_screen: return app_.window.set_full_screen(!app_.window.full_screen());
    case Action::toggle_help: return toggle_dialog(Dialog::Kind::help);
    case Action::escape: return escape();
    case Action::hold_original: return set(inspection.original_held, true);
    case Action::release_original: return set(inspection.original_held, false);
    case Action::toggle_split: return toggle(inspection.view, View::split);
    case Action::toggle_difference: return toggle(inspection.view, View::difference);
    case Action::earlier_stage: return step_stage(-1);
    case Action::later_stage: return step_stage(1);
    case Action::toggle_pixel_values: return flip(inspection.pixel_values);
    case Action::toggle_histogram: return flip(inspection.histogram);
    case Action::toggle_automatic_range:
      return inspection.range.automatic() ? inspection.range.choose({}) : inspection.range.choose_automatic();
    case Action::verify: return attempt([&] { app_.background_jobs.verify(job_to_keep()); });
    case Action::toggle_recording: return toggle_recording();
    case Action::toggle_baseline: return toggle_baseline();
    case Action::next_method: {
      // The one chosen may still be compiling, or unable to run at all.
      const Method last = document.method == Method::automatic ? app_.engine.status().method : document.method;
      return set(document.method, after(last, method_names));
    }
    case Action::next_route: return take_next_route();
    case Action::ask_to_open: return toggle_dialog(Dialog::Kind::open);
    case Action::previous_page: return attempt([&] { app_.source.step_page(-1); });
    case Action::next_page: return attempt([&] { app_.source.step_page(1); });
    case Action::previous_image: return attempt([&] { app_.source.step_file(-1); });
    case Action::next_image: return attempt([&] { app_.source.step_file(1); });
    case Action::save_picture: return run(SavePictureAs{free_picture_name()});
    case Action::ask_to_save: return toggle_dialog(Dialog::Kind::save);
    case Action::save_chain: return save_chain();
    case Action::copy_command: return copy_command();
    case Action::ask_to_compare: return toggle_dialog(Dialog::Kind::compare);
    case Action::pin_result: return pin_result();
    case Action::compare_with_original: return app_.comparer.choose(nullptr, "");
    case Action::stop_run: return app_.engine.stop();
    case Action::stop_tuning: return app_.tuning.stop();
  }
}
// clang-format on

void Controller::run(Route route) {
  app_.messages.clear(Topic::action);
  app_.engine.select(route);
  app_.note_change();
}

void Controller::run(TuneFilter tune) {
  attempt([&] { app_.tuning.start(job_to_keep(), app_.shown_clock().value_or(FrameClock{}), tune.index); });
}

void Controller::run(const CompareWithFile& compare) {
  attempt([&] { app_.comparer.open(compare.path); });
}

void Controller::pin_result() {
  if (!app_.engine.result()) return;
  const std::size_t stages = app_.engine.result()->chain.size();
  const bool whole = stages >= app_.document.chain().size();
  attempt([&] { app_.comparer.choose(app_.shown_picture(), whole ? "Pinned" : "Stage " + std::to_string(stages)); });
  app_.view.inspection.last_filter.reset();
}

void Controller::turn_by(double degrees) {
  attempt([&] { ensure_rotate(app_.document.chain()); });
  turn(app_.document.chain(), degrees);
}

void Controller::toggle_spin() {
  Document& document = app_.document;
  document.spin.on = !document.spin.on || first_active(document.chain(), "rotate") == nullptr;
  if (document.spin.on) attempt([&] { ensure_rotate(document.chain()); });
}

void Controller::toggle_crop_tool() {
  std::optional<CropTool>& tool = app_.view.crop_tool;
  if (tool) return tool.reset();
  attempt([&] { tool = {ensure_crop(app_.document.chain())}; });
  app_.document.spin.on = false;
}

void Controller::zoom_to(double zoom) { app_.view.viewport.zoom_to(zoom, app_.view.viewport.area().centre()); }

void Controller::escape() {
  if (close_popups()) return;
  if (app_.messages.dismiss_all() || std::exchange(app_.view.dialog, {}).kind != Dialog::Kind::none) return;
  if (std::exchange(app_.view.crop_tool, std::nullopt)) return;
  app_.window.full_screen() ? app_.window.set_full_screen(false) : app_.window.close();
}

void Controller::step_stage(int distance) {
  std::optional<int>& shown = app_.view.inspection.last_filter;
  const int last = static_cast<int>(app_.document.chain().size()) - 1;
  const int stage = std::max(std::min(shown.value_or(last), last) + distance, 0);
  shown = stage < last ? std::optional(stage) : std::nullopt;
}

void Controller::toggle_baseline() {
  app_.view.keep_running = !app_.meter.baseline();
  app_.view.keep_running ? app_.meter.pin_baseline() : app_.meter.drop_baseline();
}

void Controller::toggle_dialog(Dialog::Kind kind) {
  Dialog& dialog = app_.view.dialog;
  dialog = {.kind = dialog.kind == kind ? Dialog::Kind::none : kind};
  std::error_code unknown;
  const std::filesystem::path& picture = app_.source.path();
  dialog.folder = absolute(picture.empty() ? "." : picture, unknown).parent_path().lexically_normal();
  if (dialog.kind == Dialog::Kind::save) dialog.text = free_picture_name(dialog.folder).filename().string();
}

void Controller::take_next_route() {
  const EngineStatus& status = app_.engine.status();
  if (!status.device) return app_.messages.notify("the device is still starting");
  Route next = status.route;
  do {
    next = after(next, route_names);
  } while (next != status.route && std::ranges::contains(status.passed_over, next, &RouteProblem::route));
  next == status.route ? app_.messages.notify("no other route works here; the Device section says why") : run(next);
}

}  // namespace clview::viewer
