#include "viewer/worker/textures.hpp"

#include <algorithm>

#include "core/image/room.hpp"
#include "system/error.hpp"
#include "viewer/display/texture.hpp"

namespace clview::viewer {
namespace {

// The library's reason, with what to do about it here.
auto with_remedy(Route wanted, const auto& select) {
  try {
    return select();
  } catch (const interop::Error& error) {
    const bool shares = wanted == Route::gl_sharing || wanted == Route::external_memory;
    throw Error("{}; {}", error.what(),
                shares ? "--interop auto takes a route that works" : "`clview devices` lists other devices to try");
  }
}

// Why the step failed, with no advice attached. Empty if it did not.
std::string failure_of(const auto& step) {
  try {
    step();
    return {};
  } catch (const cl::Error& error) {
    return failure_text(error.what(), error.err());
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

Device choose_viewer_device(const std::vector<Platform>& platforms, std::string_view spec) {
  Device chosen = choose_device(platforms, spec);
  if (!spec.empty() || !chosen.images) return chosen;
  cl_device_id best = interop::choose_device();
  for (const Platform& platform : platforms) {
    for (const Device& device : platform.devices) {
      if (device.handle() == best) return device;
    }
  }
  return chosen;
}

bool Textures::Slot::suits(Route by, const FrameShape& shape) const {
  return image && route == by && depth == shape.depth &&
         (shape.size_varies ? room_suits(room, shape.size) : room == shape.size);
}

Textures::Textures(const Device& device, Route wanted)
    : bridge_(with_remedy(wanted, [&] { return interop::Bridge(wanted, device.handle()); })),
      session_(device, Compiler::child, cl::CommandQueue(bridge_.queue(), true)),
      wanted_(wanted) {}

void Textures::select(Route wanted) {
  with_remedy(wanted, [&] { bridge_.select(wanted); });
  wanted_ = wanted;
  failed_in_mid_run_.erase(route());
}

std::vector<RouteProblem> Textures::passed_over() const {
  std::map<Route, std::string> reasons = failed_in_mid_run_;
  for (const auto& [route, reason] : bridge_.passed_over()) reasons[route] = reason;
  std::vector<RouteProblem> problems;
  for (const auto& [route, reason] : reasons) problems.push_back({route, reason});
  return problems;
}

Delivery Textures::deliver(const FrameShape& shape, const Producer& producer) {
  check_texture_limit(shape.size);
  wanted_ == Route::automatic ? fill_or_fall_back(shape, producer) : fill(route(), shape, producer);
  return {shown_.image->texture(), shown_.room};
}

void Textures::fill(Route by, const FrameShape& shape, const Producer& producer) {
  if (!spare_.suits(by, shape)) {
    const DeviceLimits& limits = session_.device().limits;
    const auto longest_side = static_cast<int>(
        std::min<std::size_t>({limits.image_width, limits.image_height, std::size_t(longest_texture_side())}));
    const Size room = shape.size_varies ? grown_room(shown_.room, shape.size, longest_side) : shape.size;
    spare_ = {};
    spare_ = {interop::SharedImage(bridge_, room.width, room.height, texture_format_of(shape.depth), by), by, room,
              shape.depth};
  }
  if (by == Route::host_copy) {
    // The result may be a buffer, which is uploaded from where it lies with no image in between.
    spare_.image->upload(producer.run_and_map().data(), shape.size.width, shape.size.height);
  } else {
    // This context never draws, and on NVIDIA a glFinish here would wait for the window's drawing of the other texture.
    constexpr bool gl_has_finished = true;
    spare_.image->write([&](cl_mem image) { producer.enqueue_into(cl::Image2D(image, true)); }, gl_has_finished);
  }
  std::swap(shown_, spare_);
  last_shape_ = shape;
}

// A route is blamed only when a later one delivers the same frame. If none does, the fault is the producer's.
void Textures::fill_or_fall_back(const FrameShape& shape, const Producer& producer) {
  const auto usable = [&](Route later) {
    return !std::ranges::contains(passed_over(), later, &RouteProblem::route) && bridge_.works(later);
  };
  std::map<Route, std::string> failures;
  for (const Route candidate : routes_by_preference) {
    if (candidate != route() && (candidate < route() || !usable(candidate))) continue;
    const auto attempt = [&] { fill(candidate, shape, producer); };
    if (candidate == Route::host_copy) {
      attempt();
    } else if (std::string failure = failure_of(attempt); !failure.empty()) {
      failures[candidate] = std::move(failure);
      continue;
    }
    for (const auto& [failed, failure] : failures) failed_in_mid_run_[failed] = "it stopped working: " + failure;
    if (candidate != route()) bridge_.select(candidate);
    return;
  }
  throw Error("{} stopped working ({}), and no other route works; `clview devices` says why", name(route()),
              failures[route()]);
}

void Textures::free_unsuitable_spare() {
  if (!spare_.suits(route(), last_shape_)) spare_ = {};
}

}  // namespace clview::viewer
