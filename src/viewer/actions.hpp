#pragma once

#include <filesystem>
#include <vector>

#include "viewer/lab.hpp"

// What a key or a button does. None throws: a failure becomes a message in the window.
namespace clview::viewer {

void turn_by(Lab& lab, double degrees);
void toggle_spin(Lab& lab);
void take_next_preset(Lab& lab);

// What was measured or verified before no longer describes what runs.
void note_change(Lab& lab);

// Ends an undo step, if the recipe has changed.
void commit_edits(Lab& lab);
void undo(Lab& lab);
void redo(Lab& lab);

void choose_method(Lab& lab, Method method);
void choose_route(Lab& lab, Route route);
void take_next_method(Lab& lab);
void take_next_route(Lab& lab);

void toggle_view(Lab& lab, View view);
void step_stage(Lab& lab, int distance);
void toggle_baseline(Lab& lab);
void verify(Lab& lab);

// Images, .cl files, weights files and chain files, in any mix.
void open_files(Lab& lab, const std::vector<std::filesystem::path>& files);

// Reads every filter's files again. Returns whether anything came of it.
bool reload_filters(Lab& lab);

// A name in the current folder that nothing has yet.
std::filesystem::path free_picture_name(const Lab& lab);
void save_picture(Lab& lab, const std::filesystem::path& path);
void save_chain(Lab& lab);
void copy_command(Lab& lab);

void toggle_recording(Lab& lab);
void record(Lab& lab, const FrameTimes& times);
void stop_recording(Lab& lab);

void toggle_dialog(Lab& lab, Dialog::Kind kind);

}  // namespace clview::viewer
