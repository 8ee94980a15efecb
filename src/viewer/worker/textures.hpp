#pragma once

#include <map>
#include <optional>
#include <span>

#include "compute/device/session.hpp"
#include "core/image/image.hpp"
#include "viewer/worker/route.hpp"

namespace clview::viewer {

struct FrameShape {
  Size size;
  Depth depth = Depth::u8;
  bool size_varies = false;  // from frame to frame, so its texture should have room to spare
};

// Where a frame's pixels come from. One of the two is called, depending on the route.
struct Producer {
  std::function<void(const cl::Image&)> enqueue_into;  // at the top left, if the image is larger
  std::function<std::span<const std::byte>()> run_and_map;
};

struct Delivery {
  unsigned texture = 0;  // GL_TEXTURE_2D, one level, top row first
  Size room;             // the texture's size; the picture is at its top left
};

// As choose_device, but an empty spec prefers the GPU that runs the current GL context.
Device choose_viewer_device(const std::vector<Platform>& platforms, std::string_view spec);

// The two textures that results take turns in, and the device that fills them. Make and destroy it with the GL context
// current. Users of its session must go first.
class Textures {
 public:
  // A route asked for by name works or throws.
  Textures(const Device& device, Route wanted);

  Session& session() { return session_; }
  [[nodiscard]] const interop::Bridge& bridge() const { return bridge_; }

  // If it throws, the route in use stays.
  void select(Route wanted);
  [[nodiscard]] Route wanted() const { return wanted_; }
  [[nodiscard]] Route route() const { return bridge_.route(); }

  // The routes that failed their test or failed in mid-run, with the reasons.
  [[nodiscard]] std::vector<RouteProblem> passed_over() const;

  // Has the producer make a picture, and returns once GL may draw it. Under automatic, a failing route is replaced by
  // the next. The texture delivered before can be drawn meanwhile, and stays if this throws.
  // Whoever drew the one before that must have called glFinish.
  Delivery deliver(const FrameShape& shape, const Producer& producer);

  // Frees the texture before the last, if another frame like the last could not use it. Nothing may still draw it.
  void free_unsuitable_spare();

 private:
  struct Slot {
    std::optional<interop::SharedImage> image;
    Route route = Route::automatic;
    Size room;
    Depth depth = Depth::u8;

    [[nodiscard]] bool suits(Route by, const FrameShape& shape) const;
  };

  void fill(Route by, const FrameShape& shape, const Producer& producer);
  void fill_or_fall_back(const FrameShape& shape, const Producer& producer);

  interop::Bridge bridge_;
  Session session_;
  Route wanted_;
  std::map<Route, std::string> failed_in_mid_run_;
  Slot shown_;
  Slot spare_;
  FrameShape last_shape_;
};

}  // namespace clview::viewer
