// An OpenCL image that is also an OpenGL texture, by the best route that works on this machine.
//
// Use and destroy these objects on the thread where the OpenGL 3.3 context that made them is current. They leave its
// bindings and settings as they were, but may clear errors that glGetError has not yet returned.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// As in CL/cl.h, which you include with whatever settings you like.
using cl_command_queue = struct _cl_command_queue*;
using cl_context = struct _cl_context*;
using cl_device_id = struct _cl_device_id*;
using cl_mem = struct _cl_mem*;

namespace clview::interop {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Route { automatic, gl_sharing, external_memory, host_copy };  // the best first
inline constexpr std::array<std::string_view, 4> route_names{"auto", "gl-sharing", "external-memory", "host-copy"};
constexpr std::string_view name(Route route) { return route_names[static_cast<int>(route)]; }

struct RouteProblem {
  Route route = Route::automatic;
  std::string reason;
  bool operator==(const RouteProblem&) const = default;
};

enum class Format { rgba8, rgba16, rgba32f };

// The GPU that runs the current context, else any GPU, else a CPU. Throws if no device supports images.
cl_device_id choose_device();

// Joins an OpenCL device to the current context. It takes a route only after a test pattern has come through it.
class Bridge {
 public:
  explicit Bridge(Route wanted = Route::automatic, cl_device_id device = choose_device());
  ~Bridge();

  [[nodiscard]] cl_device_id device() const;
  [[nodiscard]] cl_context context() const;
  [[nodiscard]] cl_command_queue queue() const;  // in order, with profiling
  [[nodiscard]] bool device_runs_gl() const;     // as far as the drivers say

  [[nodiscard]] Route route() const;                            // never automatic
  [[nodiscard]] std::vector<RouteProblem> passed_over() const;  // the routes that failed their last test
  bool works(Route route);                                      // tests it
  void select(Route wanted);                                    // for new images; throws if it does not work

 private:
  friend class SharedImage;
  struct State;
  std::unique_ptr<State> state_;
};

class SharedImage {
 public:
  // A route other than the bridge's own must have passed `works`.
  SharedImage(const Bridge& bridge, int width, int height, Format format = Format::rgba8,
              Route route = Route::automatic);
  SharedImage(SharedImage&&) noexcept;
  SharedImage& operator=(SharedImage&&) noexcept;
  ~SharedImage();

  // A GL_TEXTURE_2D with one level, whose first row is the image's first. Never give it new storage.
  [[nodiscard]] unsigned texture() const;

  // Lends the image2d_t to `enqueue`, which puts work on the bridge's queue. Returns once OpenGL may draw the result.
  // The image is handed back even if `enqueue` throws. Any other context that drew it must have called glFinish.
  // If this context has called it too since it last used the texture, `gl_has_finished` saves another wait.
  void write(const std::function<void(cl_mem image)>& enqueue, bool gl_has_finished = false);

  // Fills the texture's first rows and columns from host memory instead. The rows have no gaps.
  void upload(const void* pixels, int width, int height);

 private:
  std::unique_ptr<class RouteTexture> texture_;
};

}  // namespace clview::interop
