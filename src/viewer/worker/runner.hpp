#pragma once

#include <functional>
#include <string_view>
#include <tuple>

#include "compute/pipeline.hpp"
#include "viewer/display/gl_window.hpp"
#include "viewer/worker/textures.hpp"
#include "viewer/worker/worker.hpp"

namespace clview::viewer {

// Carries out orders: owns the device, the pipeline and the textures. It knows nothing of the
// window. While the wanted job is being built, or is broken, the nearest one that works runs.
class Runner final : public OrderTaker {
 public:
  // Throws if there is no such device, or the route does not work.
  Runner(const SharedGlContext& context, std::string_view device, Route route);

  Outcome carry_out(const Order& order, const std::stop_token& stop,
                    const std::function<void(Activity)>& report) override;

  // Frees the texture that the window no longer shows, and looks ahead.
  void tidy_up() override;

  [[nodiscard]] const Device& device() const { return *status_.device; }

 private:
  [[nodiscard]] EngineStatus status() const;
  void load(const Order& order, const std::stop_token& stop, Outcome& outcome);
  void load_stand_in(Job job);
  [[nodiscard]] bool has_finished_before(const Chain& chain) const;
  void note_loaded_job();
  Result run(const RunControl& control, Outcome& outcome);

  SharedGlContext::Current context_;
  std::vector<Platform> platforms_ = list_platforms();
  Textures textures_;
  Pipeline pipeline_;
  EngineStatus status_;
  Job last_run_;
  Chain last_finished_;
  bool has_run_ = false;
  std::optional<std::tuple<Method, PixelFormat, ChainSettings, bool>> prefetched_for_;
};

}  // namespace clview::viewer
