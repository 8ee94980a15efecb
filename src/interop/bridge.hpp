#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "compute/device/session.hpp"
#include "interop/route.hpp"
#include "interop/routes/route_texture.hpp"

namespace clview {

struct FrameShape {
  Size size;
  Depth depth = Depth::u8;
  bool size_varies = false;  // from frame to frame, so its texture should have room to spare
};

struct Delivery {
  unsigned texture = 0;  // GL_TEXTURE_2D, one level, top row first
  Size room;             // the texture's size; the picture is at its top left
};

// As choose_device, but an empty spec prefers the device that runs the current GL context.
Device choose_viewer_device(const std::vector<Platform>& platforms, std::string_view spec);

// Joins an OpenCL device to the current GL context, and puts pictures into textures by the best route that works.
// Make and destroy it with that context current and glad loaded. Users of its session must go first.
class Bridge {
 public:
  // An empty device_spec prefers the GPU that drives the context. A route asked for by name works or throws.
  Bridge(std::string_view device_spec, Route wanted);
  ~Bridge();
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;

  Session& session();

  // If it throws, the route in use stays.
  void select(Route wanted);
  [[nodiscard]] Route wanted() const;
  [[nodiscard]] Route route() const;  // never automatic

  // The routes that were tried and failed, with the reasons, including any that failed in mid-run.
  [[nodiscard]] std::vector<RouteStatus> passed_over() const;

  // Tries every route.
  std::vector<RouteStatus> survey();

  // Has the producer make a picture, and returns once GL may draw it. Under automatic, a failing route is replaced by
  // the next. Two textures take turns, so the one delivered before can be drawn meanwhile, and stays if this throws.
  // Whoever drew the one before that must have called glFinish.
  Delivery deliver(const FrameShape& shape, const Producer& producer);

  // Frees the texture before the last, if another frame like the last could not use it. Nothing may still draw it.
  void free_unsuitable_spare();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clview
