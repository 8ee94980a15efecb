#pragma once

#include "viewer/app.hpp"
#include "viewer/control/commands.hpp"

namespace clview::viewer {

// Carries out commands, which are what reaches across the app's parts. A failure becomes a message in the window.
class Controller {
 public:
  explicit Controller(App& app) : app_(app) {}

  void carry_out(const Command& command);

  // Reads every filter's files again. Returns whether anything came of it.
  bool reload_filters();

 private:
  void run(Action action);
  void run(const OpenFiles& open);
  void run(const SavePictureAs& save);
  void run(Route route);
  void run(const AddKernel& add);
  void run(TuneFilter tune);
  void run(const CompareWithFile& compare);
  void pin_result();

  void attempt(const std::function<void()>& work) { app_.messages.attempt(Topic::action, work); }
  void turn_by(double degrees);
  void toggle_spin();
  void toggle_crop_tool();
  void zoom_to(double zoom);
  void escape();
  void step_stage(int distance);
  void toggle_baseline();
  void toggle_dialog(Dialog::Kind kind);
  void take_next_route();
  void toggle_recording();
  void save_chain();
  void copy_command();

  // The whole chain on the present image, as it is saved: without the values that its kernels no longer take.
  [[nodiscard]] Job job_to_keep() const;
  // Names that nothing has yet.
  [[nodiscard]] std::filesystem::path free_name(std::string_view ending,
                                                const std::filesystem::path& folder = {}) const;
  [[nodiscard]] std::filesystem::path free_picture_name(const std::filesystem::path& folder = {}) const;

  App& app_;
};

}  // namespace clview::viewer
