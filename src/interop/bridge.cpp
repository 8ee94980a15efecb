#include <map>

#include "interop/device_choice.hpp"
#include "interop/gl/api.hpp"
#include "interop/gl/properties.hpp"
#include "interop/gl/saved_state.hpp"
#include "interop/routes/route_texture.hpp"

namespace clview::interop {
namespace {

// Why the step failed. Empty if it did not.
std::string problem_with(const auto& step) {
  try {
    step();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

void check_size(Shape shape, int most_width, int most_height) {
  if (shape.width >= 1 && shape.height >= 1 && shape.width <= most_width && shape.height <= most_height) return;
  const auto text = [](int width, int height) { return std::to_string(width) + "x" + std::to_string(height); };
  throw Error("the size " + text(shape.width, shape.height) + " is not between 1x1 and " +
              text(most_width, most_height));
}

}  // namespace

struct Bridge::State {
  Connection opencl;
  std::string sharing_context_problem;
  Route route = Route::host_copy;
  std::map<Route, TextureMaker> open_routes;  // kept, so that switching back starts nothing again
  std::map<Route, std::string> problems;      // from each route's last test

  [[nodiscard]] TextureMaker open(Route candidate) const {
    if (candidate == Route::host_copy) return open_host_copy(opencl);
    if (candidate == Route::external_memory) return open_external_memory(opencl);
    if (!sharing_context_problem.empty()) throw Error(sharing_context_problem);
    return open_gl_sharing(opencl);
  }
};

Bridge::Bridge(Route wanted, cl_device_id device) : state_(std::make_unique<State>()) {
  current_window_system();  // throws if there is no context
  if (device_info<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != CL_TRUE) {
    throw Error(device_text(device, CL_DEVICE_NAME) + " has no image support");
  }
  // A sharing context serves every route, so routes can switch without new programs or memory.
  cl_context context = nullptr;
  state_->sharing_context_problem = problem_with([&] { context = make_sharing_context(device); });
  if (context == nullptr) context = CL_CHECKED(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  Connection& opencl = state_->opencl;
  opencl.device = device;
  opencl.context.reset(context, clReleaseContext);
  opencl.queue.reset(CL_CHECKED(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE),
                     clReleaseCommandQueue);
  select(wanted);
}

Bridge::~Bridge() = default;

cl_device_id Bridge::device() const { return state_->opencl.device; }
cl_context Bridge::context() const { return state_->opencl.context.get(); }
cl_command_queue Bridge::queue() const { return state_->opencl.queue.get(); }
bool Bridge::device_runs_gl() const { return uuid_shared_with_gl(device()) || obstacle_to_sharing(device()).empty(); }
Route Bridge::route() const { return state_->route; }

std::vector<RouteProblem> Bridge::passed_over() const {
  std::vector<RouteProblem> failed;
  for (const auto& [route, problem] : state_->problems) {
    if (!problem.empty()) failed.push_back({route, problem});
  }
  return failed;
}

bool Bridge::works(Route route) {
  if (route == Route::automatic) return works(state_->route);
  const SavedGlState saved;
  state_->problems[route] = problem_with([&] {
    TextureMaker& maker = state_->open_routes[route];
    if (!maker) maker = state_->open(route);
    self_test(maker, queue());
  });
  return state_->problems[route].empty();
}

void Bridge::select(Route wanted) {
  const bool any = wanted == Route::automatic;
  for (const Route candidate : {Route::gl_sharing, Route::external_memory, Route::host_copy}) {
    if ((any || candidate == wanted) && works(candidate)) {
      state_->route = candidate;
      return;
    }
  }
  const Route last = any ? Route::host_copy : wanted;
  throw Error(std::string(name(last)) + " does not work on " + device_text(device(), CL_DEVICE_NAME) + ": " +
              state_->problems[last]);
}

SharedImage::SharedImage(const Bridge& bridge, int width, int height, Format format, Route route) {
  if (route == Route::automatic) route = bridge.route();
  const auto test = bridge.state_->problems.find(route);
  if (test == bridge.state_->problems.end() || !test->second.empty()) {
    throw Error(std::string(name(route)) + " has not passed its test");
  }
  const Shape shape{width, height, format};
  check_size(shape, longest_texture_side(), longest_texture_side());
  const SavedGlState saved;
  texture_ = bridge.state_->open_routes.at(route)(shape);
}

SharedImage::SharedImage(SharedImage&&) noexcept = default;
SharedImage& SharedImage::operator=(SharedImage&&) noexcept = default;
SharedImage::~SharedImage() = default;

unsigned SharedImage::texture() const { return texture_->texture(); }

void SharedImage::write(const std::function<void(cl_mem)>& enqueue, bool gl_has_finished) {
  if (!gl_has_finished) glFinish();
  texture_->write(enqueue);
}

void SharedImage::upload(const void* pixels, int width, int height) {
  const Shape whole = texture_->shape();
  const Shape part{width, height, whole.format};
  check_size(part, whole.width, whole.height);
  const SavedGlState saved;
  texture_->upload(part, pixels);
  finish_upload();
}

}  // namespace clview::interop
