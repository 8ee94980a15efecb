#pragma once

#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "viewer/worker/route.hpp"

// What a key or a button asks for, as a value. The controller carries it out.
namespace clview::viewer {

enum class Action {
  turn_left,
  turn_right,
  turn_left_far,
  turn_right_far,
  turn_left_finely,
  turn_right_finely,
  toggle_guides,
  toggle_crop_tool,
  end_crop_tool,
  toggle_spin,
  next_preset,
  undo,
  redo,
  fit,
  actual_size,
  zoom_in,
  zoom_out,
  toggle_panel,
  toggle_full_screen,
  toggle_help,
  escape,
  hold_original,
  release_original,
  toggle_split,
  toggle_difference,
  earlier_stage,
  later_stage,
  toggle_pixel_values,
  toggle_histogram,
  toggle_automatic_range,
  verify,
  toggle_recording,
  toggle_baseline,
  next_method,
  next_route,
  ask_to_open,
  previous_page,
  next_page,
  previous_image,
  next_image,
  save_picture,
  ask_to_save,
  save_chain,
  copy_command,
  pin_result,
  ask_to_compare,
  compare_with_original,
  stop_run,
  stop_tuning
};

// Images, folders of them, .cl files, weights files and chain files, in any mix.
struct OpenFiles {
  std::vector<std::filesystem::path> files;
};

struct SavePictureAs {
  std::filesystem::path path;
  std::optional<int> quality;
};

// Writes one of the example kernels, or else a template, to the current folder, and adds it to the chain.
struct AddKernel {
  std::string example;
};

struct TuneFilter {
  std::size_t index = 0;
};

struct CompareWithFile {
  std::filesystem::path path;
};

using Command = std::variant<Action, OpenFiles, SavePictureAs, CompareWithFile, AddKernel, TuneFilter, Route>;
using Commands = std::vector<Command>;

}  // namespace clview::viewer
