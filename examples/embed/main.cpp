// Draws moving rings with its own kernel. clview::interop finds the device, and the way into the texture.
#include <clview/interop.hpp>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <algorithm>
#include <fstream>
#include <iostream>

namespace interop = clview::interop;

namespace {

constexpr int width = 640;
constexpr int height = 360;

constexpr const char* kernel_source = R"(
kernel void rings(write_only image2d_t image, int frame) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 place = convert_float2(pixel) / convert_float2(get_image_dim(image));
  const float wave = cos((length(convert_float2(pixel - get_image_dim(image) / 2)) - frame) / 8);
  write_imagef(image, pixel, (float4)(place.x, place.y, 0.5f + wave / 2, 1));
})";

struct Options {
  int frames = -1;  // until the window is closed
  interop::Route route = interop::Route::automatic;
  std::string screenshot;
};

Options parse(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string value = i + 1 < words.size() ? words[i + 1] : "";
    const auto* route = std::ranges::find(interop::route_names, value);
    if (words[i] == "--frames" && !value.empty() && value.find_first_not_of("0123456789") == std::string::npos) {
      options.frames = std::stoi(value);
    } else if (words[i] == "--interop" && route != interop::route_names.end()) {
      options.route = static_cast<interop::Route>(route - interop::route_names.begin());
    } else if (words[i] == "--screenshot" && !value.empty()) {
      options.screenshot = value;
    } else {
      throw std::runtime_error("usage: embed [--frames N] [--interop ROUTE] [--screenshot FILE.ppm]");
    }
  }
  return options;
}

GLFWwindow* open_window() {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window = glfwCreateWindow(width, height, "embed", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error("cannot open an OpenGL 3.3 window");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

void save_read_framebuffer(const std::string& path) {
  std::string rgb(std::size_t{3} * width * height, '\0');
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
  std::ofstream file(path, std::ios::binary);
  file << "P6 " << width << ' ' << height << " 255\n" << rgb << std::flush;
  if (!file) throw std::runtime_error("cannot write " + path);
}

void run(GLFWwindow* window, const Options& options) {
  const interop::Bridge bridge(options.route);
  for (const auto& [route, reason] : bridge.passed_over()) std::cout << "no " << name(route) << ": " << reason << '\n';
  std::cout << name(bridge.route()) << " on " << cl::Device(bridge.device(), true).getInfo<CL_DEVICE_NAME>()
            << std::endl;

  // The bridge keeps its handles, so these take references of their own.
  const cl::Context context(bridge.context(), true);
  const cl::CommandQueue queue(bridge.queue(), true);
  cl::Kernel rings(cl::Program(context, kernel_source, true), "rings");
  interop::SharedImage picture(bridge, width, height);

  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture(), 0);

  for (int frame = 0; frame != options.frames && glfwWindowShouldClose(window) == GLFW_FALSE; ++frame) {
    picture.write([&](cl_mem image) {
      rings.setArg(0, cl::Image2D(image, true));
      rings.setArg(1, frame);
      queue.enqueueNDRangeKernel(rings, cl::NullRange, {width, height});
    });

    int window_width = 0;
    int window_height = 0;
    glfwGetFramebufferSize(window, &window_width, &window_height);
    glBlitFramebuffer(0, 0, width, height, 0, window_height, window_width, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
  if (!options.screenshot.empty()) save_read_framebuffer(options.screenshot);
  glDeleteFramebuffers(1, &framebuffer);
}

}  // namespace

int main(int argc, char** argv) try {
  const Options options = parse({argv + 1, argv + argc});
  run(open_window(), options);
  glfwTerminate();
} catch (const std::exception& error) {
  const auto* opencl = dynamic_cast<const cl::Error*>(&error);
  std::cerr << "embed: " << error.what() << (opencl != nullptr ? " gave " + std::to_string(opencl->err()) : "") << '\n';
  return 1;
}
