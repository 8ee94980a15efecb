#include "viewer/control/shortcuts.hpp"

#include <GLFW/glfw3.h>

namespace clview::viewer {
namespace {

using enum Action;

constexpr int shift_key = GLFW_MOD_SHIFT;
constexpr int control_key = GLFW_MOD_CONTROL;
// In place of modifiers, for a character that each layout types in its own way: 1 needs Shift in France, and + is
// Shift+1 in Switzerland.
constexpr int by_character = -1;
constexpr int original_key = GLFW_KEY_O;

std::vector<Shortcut> chain_keys() {
  return {
      {GLFW_KEY_LEFT, 0, turn_left, "Left, Right", "Turn 1°; Shift 15°, Ctrl 0.1°"},
      {GLFW_KEY_RIGHT, 0, turn_right},
      {GLFW_KEY_LEFT, shift_key, turn_left_far},
      {GLFW_KEY_RIGHT, shift_key, turn_right_far},
      {GLFW_KEY_LEFT, control_key, turn_left_finely},
      {GLFW_KEY_RIGHT, control_key, turn_right_finely},
      {GLFW_KEY_C, 0, toggle_crop_tool, "C", "Crop by dragging"},
      {GLFW_KEY_ENTER, 0, end_crop_tool},
      {GLFW_KEY_SPACE, 0, toggle_spin, "Space", "Start or stop the spin"},
      {GLFW_KEY_K, 0, next_preset, "K", "Next convolution preset"},
      {GLFW_KEY_Z, control_key, undo, "Ctrl+Z", "Undo"},
      {GLFW_KEY_Z, control_key | shift_key, redo, "Ctrl+Shift+Z", "Redo"},
      {GLFW_KEY_Y, control_key, redo},
  };
}

std::vector<Shortcut> view_keys() {
  return {
      {GLFW_KEY_F, 0, fit, "F", "Fit the picture"},
      {'1', by_character, actual_size, "1", "Actual size"},
      {'+', by_character, zoom_in, "+, -", "Zoom in or out"},
      {'=', by_character, zoom_in},
      {'-', by_character, zoom_out},
      {GLFW_KEY_L, 0, toggle_guides, "L", "Guide lines, for straightening"},
      {GLFW_KEY_F11, 0, toggle_full_screen, "F11", "Full screen"},
      {GLFW_KEY_TAB, 0, toggle_panel, "Tab", "Hide or show the panel"},
      {GLFW_KEY_H, 0, toggle_help, "H, F1", "This help"},
      {GLFW_KEY_F1, 0, toggle_help},
      {GLFW_KEY_ESCAPE, 0, escape, "Esc", "Close what is open, or quit"},
  };
}

std::vector<Shortcut> inspection_keys() {
  return {
      {original_key, 0, hold_original, "O", "Hold for the original"},
      {GLFW_KEY_S, 0, toggle_split, "S", "Split: before and after"},
      {GLFW_KEY_D, 0, toggle_difference, "D", "Amplified difference"},
      {GLFW_KEY_UP, 0, earlier_stage, "Up, Down", "Show an earlier or later stage"},
      {GLFW_KEY_DOWN, 0, later_stage},
      {GLFW_KEY_P, 0, toggle_pixel_values, "P", "Pixel values"},
      {GLFW_KEY_G, 0, toggle_histogram, "G", "Histogram"},
      {GLFW_KEY_A, 0, toggle_automatic_range, "A", "Automatic display range"},
      {GLFW_KEY_V, 0, verify, "V", "Verify against the reference"},
  };
}

std::vector<Shortcut> timing_keys() {
  return {
      {GLFW_KEY_R, 0, toggle_recording, "R", "Start or stop recording"},
      {GLFW_KEY_B, 0, toggle_baseline, "B", "Pin or drop a baseline"},
      {GLFW_KEY_M, 0, next_method, "M", "Next method"},
      {GLFW_KEY_I, 0, next_route, "I", "Next interop route"},
  };
}

std::vector<Shortcut> file_keys() {
  return {
      {GLFW_KEY_O, control_key, ask_to_open, "Ctrl+O", "Open a file"},
      {GLFW_KEY_PAGE_UP, 0, previous_page, "PgUp, PgDn", "Previous or next image or page"},
      {GLFW_KEY_PAGE_DOWN, 0, next_page},
      {GLFW_KEY_PAGE_UP, shift_key, previous_image},
      {GLFW_KEY_PAGE_DOWN, shift_key, next_image},
      {GLFW_KEY_S, control_key, save_picture, "Ctrl+S", "Save the picture"},
      {GLFW_KEY_S, control_key | shift_key, ask_to_save, "Ctrl+Shift+S", "Save the picture as…"},
      {GLFW_KEY_E, control_key, save_chain, "Ctrl+E", "Save the chain"},
      {GLFW_KEY_C, control_key, copy_command, "Ctrl+C", "Copy the command line"},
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

std::optional<Action> action_for(const KeyEvent& event) {
  if (event.action == GLFW_RELEASE) return event.key == original_key ? std::optional(release_original) : std::nullopt;
  if (event.action == GLFW_REPEAT && !repeats(event.key)) return std::nullopt;
  for (const ShortcutGroup& group : shortcut_groups()) {
    for (const Shortcut& shortcut : group.shortcuts) {
      const bool matches = shortcut.modifiers == by_character
                               ? shortcut.key == static_cast<int>(event.character)
                               : shortcut.key == event.key && shortcut.modifiers == event.modifiers;
      if (matches) return shortcut.action;
    }
  }
  return std::nullopt;
}

}  // namespace clview::viewer
