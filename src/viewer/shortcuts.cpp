#include "viewer/shortcuts.hpp"

#include <GLFW/glfw3.h>

#include "viewer/actions.hpp"
#include "viewer/panel/gui.hpp"

namespace clview::viewer {
namespace {

constexpr int shift = GLFW_MOD_SHIFT;
constexpr int control = GLFW_MOD_CONTROL;
constexpr int original_key = GLFW_KEY_O;

void zoom(Lab& lab, double to) { lab.viewport.zoom_to(to, lab.viewport.area().centre()); }
void zoom_in(Lab& lab) { zoom(lab, lab.viewport.zoom() * 2); }
void zoom_out(Lab& lab) { zoom(lab, lab.viewport.zoom() / 2); }
void toggle_help(Lab& lab) { toggle_dialog(lab, Dialog::Kind::help); }
void flip(bool& setting) { setting = !setting; }

void escape(Lab& lab) {
  if (close_popups()) return;
  if (lab.dialog.kind == Dialog::Kind::none) lab.window.close();
  lab.dialog = {};
}

std::vector<Shortcut> chain_keys() {
  return {
      {GLFW_KEY_LEFT, 0, [](Lab& lab) { turn_by(lab, 1); }, "Left, Right", "Turn by 1°, or 15° with Shift"},
      {GLFW_KEY_RIGHT, 0, [](Lab& lab) { turn_by(lab, -1); }},
      {GLFW_KEY_LEFT, shift, [](Lab& lab) { turn_by(lab, 15); }},
      {GLFW_KEY_RIGHT, shift, [](Lab& lab) { turn_by(lab, -15); }},
      {GLFW_KEY_SPACE, 0, toggle_spin, "Space", "Start or stop the spin"},
      {GLFW_KEY_K, 0, take_next_preset, "K", "Next convolution preset"},
      {GLFW_KEY_Z, control, undo, "Ctrl+Z", "Undo"},
      {GLFW_KEY_Z, control | shift, redo, "Ctrl+Shift+Z", "Redo"},
      {GLFW_KEY_Y, control, redo},
  };
}

std::vector<Shortcut> view_keys() {
  return {
      {GLFW_KEY_F, 0, [](Lab& lab) { lab.viewport.fit(); }, "F", "Fit the picture"},
      {GLFW_KEY_1, 0, [](Lab& lab) { zoom(lab, 1); }, "1", "Actual size"},
      {GLFW_KEY_EQUAL, 0, zoom_in, "+, -", "Zoom in or out"},
      {GLFW_KEY_EQUAL, shift, zoom_in},
      {GLFW_KEY_MINUS, 0, zoom_out},
      {GLFW_KEY_TAB, 0, [](Lab& lab) { flip(lab.panel_visible); }, "Tab", "Hide or show the panel"},
      {GLFW_KEY_H, 0, toggle_help, "H, F1", "This help"},
      {GLFW_KEY_F1, 0, toggle_help},
      {GLFW_KEY_ESCAPE, 0, escape, "Esc", "Close a menu or dialog, or quit"},
  };
}

std::vector<Shortcut> inspection_keys() {
  return {
      {original_key, 0, [](Lab& lab) { lab.inspection.original_held = true; }, "O", "Hold for the original"},
      {GLFW_KEY_S, 0, [](Lab& lab) { toggle_view(lab, View::split); }, "S", "Split: before and after"},
      {GLFW_KEY_D, 0, [](Lab& lab) { toggle_view(lab, View::difference); }, "D", "Amplified difference"},
      {GLFW_KEY_UP, 0, [](Lab& lab) { step_stage(lab, -1); }, "Up, Down", "Show an earlier or later stage"},
      {GLFW_KEY_DOWN, 0, [](Lab& lab) { step_stage(lab, 1); }},
      {GLFW_KEY_P, 0, [](Lab& lab) { flip(lab.inspection.pixel_values); }, "P", "Pixel values"},
      {GLFW_KEY_G, 0, [](Lab& lab) { flip(lab.inspection.histogram); }, "G", "Histogram"},
      {GLFW_KEY_V, 0, verify, "V", "Verify against the reference"},
  };
}

std::vector<Shortcut> timing_keys() {
  return {
      {GLFW_KEY_R, 0, toggle_recording, "R", "Start or stop recording"},
      {GLFW_KEY_B, 0, toggle_baseline, "B", "Pin or drop a baseline"},
      {GLFW_KEY_M, 0, take_next_method, "M", "Next method"},
      {GLFW_KEY_I, 0, take_next_route, "I", "Next interop route"},
  };
}

std::vector<Shortcut> file_keys() {
  return {
      {GLFW_KEY_O, control, [](Lab& lab) { toggle_dialog(lab, Dialog::Kind::open); }, "Ctrl+O", "Open a file"},
      {GLFW_KEY_PAGE_UP, 0, [](Lab& lab) { lab.source.step(-1); }, "PgUp, PgDn", "Previous or next image"},
      {GLFW_KEY_PAGE_DOWN, 0, [](Lab& lab) { lab.source.step(1); }},
      {GLFW_KEY_S, control, [](Lab& lab) { save_picture(lab, free_picture_name(lab)); }, "Ctrl+S", "Save the picture"},
      {GLFW_KEY_S, control | shift, [](Lab& lab) { toggle_dialog(lab, Dialog::Kind::save); }, "Ctrl+Shift+S",
       "Save the picture as…"},
      {GLFW_KEY_E, control, save_chain, "Ctrl+E", "Save the chain"},
      {GLFW_KEY_C, control, copy_command, "Ctrl+C", "Copy the command line"},
  };
}

// A toggle that repeated would flicker, and a save would fill the folder.
bool repeats(int key) {
  return key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT || key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN ||
         key == GLFW_KEY_Z || key == GLFW_KEY_Y;
}

}  // namespace

std::span<const ShortcutGroup> shortcut_groups() {
  static const std::vector<ShortcutGroup> groups{{"Chain", chain_keys()},
                                                 {"View", view_keys()},
                                                 {"Timing", timing_keys()},
                                                 {"Inspect", inspection_keys()},
                                                 {"Files", file_keys()}};
  return groups;
}

void handle_key(Lab& lab, const KeyEvent& event) {
  if (event.action == GLFW_RELEASE) {
    if (event.key == original_key) lab.inspection.original_held = false;
    return;
  }
  if (event.action == GLFW_REPEAT && !repeats(event.key)) return;
  for (const ShortcutGroup& group : shortcut_groups()) {
    for (const Shortcut& shortcut : group.shortcuts) {
      if (shortcut.key == event.key && shortcut.modifiers == event.modifiers) shortcut.action(lab);
    }
  }
}

}  // namespace clview::viewer
