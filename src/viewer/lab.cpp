#include "viewer/lab.hpp"

#include <algorithm>

namespace clview::viewer {

Lab::Lab(Setup& setup)
    : window(setup.window, setup.vsync),
      source(std::move(setup.first), setup.images, Window::wake),
      recipe(setup.recipe),
      method(setup.method),
      engine(setup.device, setup.route, full_job()),
      background_jobs(engine.device()),
      spin{setup.spin != 0, setup.spin != 0 ? setup.spin : default_spin},
      counting_frames(setup.frames.has_value()) {
  const Device& device = engine.device();
  facts = {.opencl = {{"device", device.name},
                      {"platform", device.platform_name},
                      {"version", device.version},
                      {"driver", device.driver_version}},
           .opengl = {{"renderer", gl_string(GL_RENDERER)},
                      {"vendor", gl_string(GL_VENDOR)},
                      {"version", gl_string(GL_VERSION)}},
           .vsync = setup.vsync};
}

Job Lab::full_job() const { return {source.image(), recipe.present.chain, recipe.present.settings, method}; }

Job Lab::shown_job() const {
  Job job = full_job();
  job.histogram = inspection.histogram;
  if (inspection.last_filter && !measuring()) {
    job.chain.resize(std::min<std::size_t>(job.chain.size(), *inspection.last_filter + 1));
  }
  return job;
}

}  // namespace clview::viewer
