#include <algorithm>

#include "viewer/actions.hpp"

namespace clview::viewer {
namespace {

// Goes round an enum's values, leaving out the first, which is `automatic`.
template <class Choice>
Choice after(Choice choice, const auto& names) {
  return static_cast<Choice>(static_cast<std::size_t>(choice) % (names.size() - 1) + 1);
}

}  // namespace

void turn_by(Lab& lab, double degrees) {
  lab.messages.attempt(Topic::action, [&] { ensure_rotate(lab.chain()); });
  turn(lab.chain(), degrees);
}

void toggle_spin(Lab& lab) {
  lab.spin.on = !lab.spin.on || first_active(lab.chain(), "rotate") == nullptr;
  if (lab.spin.on) lab.messages.attempt(Topic::action, [&] { ensure_rotate(lab.chain()); });
}

void take_next_preset(Lab& lab) {
  lab.messages.attempt(Topic::action, [&] { next_preset(lab.chain()); });
}

void note_change(Lab& lab) {
  lab.meter.note_change();
  lab.background_jobs.forget_verdicts();
}

void commit_edits(Lab& lab) {
  if (lab.recipe.commit()) note_change(lab);
}

// A step of the history holds what the files held then, so both directions read them again.
void undo(Lab& lab) {
  lab.recipe.undo();
  note_change(lab);
  reload_filters(lab);
}

void redo(Lab& lab) {
  lab.recipe.redo();
  note_change(lab);
  reload_filters(lab);
}

void choose_method(Lab& lab, Method method) {
  lab.method = method;
  note_change(lab);
}

void choose_route(Lab& lab, Route route) {
  lab.messages.attempt(Topic::action, [&] { lab.engine.select(route); });
  note_change(lab);
}

void take_next_method(Lab& lab) {
  // The one chosen may still be compiling, or unable to run at all.
  const Method last = lab.method == Method::automatic ? lab.engine.method() : lab.method;
  choose_method(lab, after(last, method_names));
}

void take_next_route(Lab& lab) {
  const Bridge& bridge = lab.engine.bridge();
  const std::vector<RouteStatus> failed = bridge.passed_over();
  Route next = bridge.route();
  do {
    next = after(next, route_names);
  } while (next != bridge.route() && std::ranges::count(failed, next, &RouteStatus::route) > 0);

  if (next == bridge.route()) {
    lab.messages.notify("no other route works here; the Device section says why");
  } else {
    choose_route(lab, next);
  }
}

void toggle_view(Lab& lab, View view) { lab.inspection.view = lab.inspection.view == view ? View::result : view; }

void step_stage(Lab& lab, int distance) {
  const int last = static_cast<int>(lab.chain().size()) - 1;
  const int stage = std::max(std::min(lab.inspection.last_filter.value_or(last), last) + distance, 0);
  lab.inspection.last_filter = stage < last ? std::optional(stage) : std::nullopt;
}

void toggle_baseline(Lab& lab) {
  lab.keep_running = !lab.meter.baseline();
  if (lab.keep_running) {
    lab.meter.pin_baseline();
  } else {
    lab.meter.drop_baseline();
  }
}

void verify(Lab& lab) {
  lab.messages.attempt(Topic::action, [&] { lab.background_jobs.verify(lab.full_job()); });
}

void toggle_dialog(Lab& lab, Dialog::Kind kind) {
  lab.dialog = {.kind = lab.dialog.kind == kind ? Dialog::Kind::none : kind};
  if (lab.dialog.kind == Dialog::Kind::save) lab.dialog.text = free_picture_name(lab).string();
}

}  // namespace clview::viewer
