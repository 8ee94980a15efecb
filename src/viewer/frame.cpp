#include "viewer/frame.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "viewer/actions.hpp"
#include "viewer/display/screenshot.hpp"
#include "viewer/panel/panel.hpp"
#include "viewer/panel/theme.hpp"
#include "viewer/shortcuts.hpp"

namespace clview::viewer {

FrameMaker::FrameMaker(Lab& lab) : lab_(lab), gui_(lab.window), target_{.size = {1, 1}} {
  lab_.canvas.show_result(lab_.engine.result().delivery.texture, lab_.engine.result().info);
}

void FrameMaker::rehearse() {
  lay_out();
  paint(target_);
  glFinish();
  started_ = Clock::now();
}

FrameTimes FrameMaker::make(Clock::time_point& mark) {
  FrameTimes times;
  Clock::time_point step = Clock::now();
  const bool visible = !lab_.window.shape().hidden;
  take_input();
  advance_spin();
  if (visible) lay_out();
  times.draw_ms = lap_ms(step);

  const bool ran = compute();
  lap_ms(step);
  if (visible) {
    paint(target_);
    times.draw_ms += lap_ms(step);
    lab_.window.present();
    glFinish();  // or the wait for the screen would be charged to the next frame's transfer
    times.present_ms = lap_ms(step);
  }
  times.frame_ms = lap_ms(mark);

  if (ran) {
    const Delivery& delivery = lab_.engine.result().delivery;
    times.compute_ms = delivery.compute_ms;
    times.transfer_ms = delivery.transfer_ms;
    lab_.meter.add(times, delivery.stages);
    if (lab_.engine.compiling()) lab_.meter.note_change();  // that frame was a stand-in's
  } else {
    lab_.meter.refresh();
  }
  return times;
}

bool FrameMaker::continuous() const {
  if (lab_.measuring()) return true;
  return !lab_.window.shape().hidden && (spinning() || lab_.keep_running || lab_.engine.animated());
}

bool FrameMaker::spinning() const {
  return lab_.spin.on && lab_.spin.speed != 0 && first_active(lab_.chain(), "rotate") != nullptr;
}

void FrameMaker::take_input() {
  for (const KeyEvent& event : lab_.window.take_keys()) {
    const bool asks_for_path = lab_.dialog.kind == Dialog::Kind::open || lab_.dialog.kind == Dialog::Kind::save;
    const bool typed = gui_.offer_key(event) || asks_for_path;
    const bool leaves_dialog = event.key == GLFW_KEY_ESCAPE && asks_for_path;
    if (typed && event.action != GLFW_RELEASE && !leaves_dialog) continue;
    handle_key(lab_, event);
    if (ImGui::IsAnyItemActive()) continue;
    if (event.action == GLFW_REPEAT) lab_.recipe.extend();  // a held key is one step, as a drag is
    commit_edits(lab_);
  }
  open_files(lab_, lab_.window.take_dropped_files());
}

void FrameMaker::advance_spin() {
  if (!spinning()) {
    last_spin_.reset();
    return;
  }
  if (!last_spin_) last_spin_ = Clock::now();
  // Whole thousandths of a degree keep the chain's text short.
  spin_owed_ += lab_.spin.speed * lap_ms(*last_spin_);
  const double thousandths = std::round(spin_owed_);
  spin_owed_ -= thousandths;
  lab_.recipe.amend([&](Recipe& recipe) { turn(recipe.chain, thousandths / 1000); });
}

void FrameMaker::lay_out() {
  gui_.begin_frame();
  target_ = {.size = lab_.window.shape().pixels, .scale = lab_.window.shape().scale};
  lay_out_window(lab_);
  if (!ImGui::IsAnyItemActive()) commit_edits(lab_);  // a whole drag is one step
  gui_.end_frame();
  lab_.window.set_title(lab_.source.name() + " - clview");
}

bool FrameMaker::compute() {
  Engine& engine = lab_.engine;
  lab_.clock.seconds = seconds_since(started_);
  const bool ran = engine.update(lab_.shown_job(), lab_.clock, lab_.measuring() || lab_.keep_running, lab_.messages);
  if (!ran) return false;

  ++lab_.clock.index;
  lab_.canvas.show_result(engine.result().delivery.texture, engine.result().info);
  if (engine.runs_wanted_job()) {
    lab_.recipe.amend([&](Recipe& recipe) {
      for (Filter& filter : recipe.chain) {
        if (const CustomInterface* kernel = engine.interface_of(filter)) fit_to_kernel(filter, *kernel);
      }
    });
  }
  return true;
}

void FrameMaker::paint(const Target& target) {
  Viewport& viewport = lab_.viewport;
  viewport.frame(viewport.area(), lab_.canvas.result().size);
  try {
    lab_.canvas.show_original(lab_.inspection.needs_original() ? lab_.engine.result().input : nullptr);
    lab_.canvas.draw(target, viewport, lab_.inspection);
  } catch (const std::exception& error) {
    lab_.messages.report(Topic::action, describe(error));
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  }
  // A clear is far cheaper than a blended background where the CPU draws.
  clear_area(target, {0, 0, viewport.area().left, static_cast<double>(target.size.height)}, theme::panel);
  glFlush();  // the GPU draws the picture while the panel's calls are made
  Gui::draw();
}

Image FrameMaker::screenshot() {
  return capture(target_, [this](const Target& target) { paint(target); });
}

}  // namespace clview::viewer
