#include "viewer/screen.hpp"

#include <GLFW/glfw3.h>

#include "viewer/control/shortcuts.hpp"
#include "viewer/display/screenshot.hpp"
#include "viewer/display/texture.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/toolkit/theme.hpp"

namespace clview::viewer {

void Screen::take_input() {
  History<Recipe>& recipe = app_.document.recipe;
  keys_.append_range(app_.window.take_keys());
  while (!keys_.empty()) {
    const Dialog::Kind dialog = app_.view.dialog.kind;
    const bool asks_for_path = dialog != Dialog::Kind::none && dialog != Dialog::Kind::help;
    const bool waits = ImGui::GetIO().WantTextInput ? gui_.owes_a_release() : asks_for_path;
    // The wait has an end, since a click elsewhere in a dialog leaves no field active.
    if (waits && ++turns_held_ <= 2 * settling_frames) break;
    if (!waits) turns_held_ = 0;
    const KeyEvent event = keys_.front();
    keys_.pop_front();
    const bool typed = gui_.offer_key(event) || asks_for_path;
    const bool leaves_dialog = event.key == GLFW_KEY_ESCAPE && asks_for_path;
    if (typed && event.action != GLFW_RELEASE && !leaves_dialog) continue;
    if (const auto action = action_for(event)) controller_.carry_out(*action);
    app_.notice_edits();
    if (ImGui::IsAnyItemActive()) continue;
    if (event.action == GLFW_REPEAT) recipe.extend();  // a held key is one step, as a drag is
    recipe.commit();
  }
  if (keys_.empty()) turns_held_ = 0;
  controller_.carry_out(OpenFiles{app_.window.take_dropped_files()});
}

bool Screen::shows_input_alone() const {
  const std::optional<Result>& result = app_.engine.result();
  return !result || (result->input != app_.source.image() && !app_.source.streaming() && app_.engine.busy_sign());
}

void Screen::lay_out() {
  gui_.begin_frame();

  target_ = {.size = app_.window.shape().pixels, .scale = app_.window.shape().scale};
  const Result* result = shows_input_alone() ? nullptr : &*app_.engine.result();
  const Shown shown{result != nullptr ? *result->input : *app_.source.image(), result,
                    [this](Viewport::Pixel pixel) { return app_.canvas.result_pixel(pixel); }, app_.comparer};
  const Busy busy{.engine = app_.engine.busy_sign(),
                  .recorded_seconds = app_.recording.active() ? std::optional(app_.recording.seconds()) : std::nullopt,
                  .measuring = app_.measuring(),
                  .awaiting_stream = app_.source.awaiting_stream(),
                  .loading = app_.source.loading(),
                  .saving = app_.background_jobs.saving(),
                  .verifying = app_.background_jobs.verifying(),
                  .has_hidden_problem = !app_.messages.dismissed().empty()};
  Commands commands;
  const KernelLab lab{app_.view.playback, app_.tuning, app_.engine.running_long()};
  lay_out_window({app_.document, app_.view, app_.messages, commands, app_.source, shown, busy, app_.engine.status(),
                  app_.meter, app_.background_jobs.verdicts(), lab, app_.printed});
  for (const Command& command : commands) controller_.carry_out(command);
  if (!ImGui::IsAnyItemActive()) app_.document.recipe.commit();  // a whole drag is one step
  gui_.end_frame();
  app_.window.set_title(app_.source.name() + " - clview");
}

void Screen::paint(const Target& target) {
  Viewport& viewport = app_.view.viewport;
  Inspection inspection = app_.view.inspection;
  const bool input_alone = shows_input_alone();
  const std::shared_ptr<const Image>& input = input_alone ? app_.source.image() : app_.engine.result()->input;
  inspection.original_held = inspection.original_held || input_alone;
  viewport.frame(viewport.area(), input_alone ? input->size() : app_.engine.result()->info.size);
  try {
    // A picture that no texture can hold is reported once its run fails.
    const bool drawable = !input_alone || fits_a_texture(input->size());
    const auto& chosen = app_.comparer.chosen();
    const auto& other = chosen && !inspection.original_held ? chosen : input;
    app_.canvas.show_original(inspection.needs_original() && drawable ? other : nullptr);
    app_.canvas.draw(target, viewport, inspection);
  } catch (const std::exception& error) {
    app_.messages.report(Topic::action, describe(error));
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  }
  // A clear is far cheaper than a blended background where the CPU draws.
  clear_area(target, {0, 0, viewport.area().left, static_cast<double>(target.size.height)}, theme::panel);
  glFlush();  // the GPU draws the picture while the panel's calls are made
  Gui::draw();
}

Image Screen::screenshot() {
  return capture(target_, [this](const Target& target) { paint(target); });
}

}  // namespace clview::viewer
