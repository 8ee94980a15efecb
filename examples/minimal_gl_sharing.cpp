// Spins a picture with OpenCL, straight into an OpenGL texture, through cl_khr_gl_sharing. Where the drivers cannot
// share, each frame goes through host memory instead. docs/interop.md walks through the numbered steps.
//
//   glad --api gl:core=3.3 --out-path glad c
//   c++ -std=c++23 -Iglad/include minimal_gl_sharing.cpp glad/src/gl.c -lglfw -lOpenCL -lGL -lEGL -o spin
//   ./spin [--frames N] [--screenshot FILE.ppm]
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <glad/gl.h>

#include <CL/opencl.hpp>
// These come after glad, which replaces GL/gl.h, and after OpenCL, whose names X11's macros would break.
#include <EGL/egl.h>
#include <GL/glx.h>
#include <GLFW/glfw3.h>
#include <dlfcn.h>

#include <fstream>
#include <iostream>
#include <map>

constexpr int side = 512;

constexpr const char* kernel_source = R"(
kernel void spin(read_only image2d_t picture, write_only image2d_t frame, float angle) {
  const sampler_t blend = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 centre = convert_float2(get_image_dim(frame)) / 2;
  const float2 p = convert_float2(pixel) + 0.5f - centre;
  const float2 turned = (float2)(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle));
  write_imagef(frame, pixel, read_imagef(picture, blend, centre + turned));
})";

// Red rises to the right and green downwards, over blue squares.
std::vector<cl_uchar4> make_picture() {
  std::vector<cl_uchar4> pixels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      pixels.push_back({{cl_uchar(x / 2), cl_uchar(y / 2), cl_uchar((x / 64 + y / 64) % 2 * 200), 255}});
    }
  }
  return pixels;
}

GLFWwindow* open_window() {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window = glfwCreateWindow(side, side, "cl_khr_gl_sharing", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error("cannot open an OpenGL 3.3 window");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  gladLoadGL(glfwGetProcAddress);
  return window;
}

// 1. Make an ordinary texture. OpenCL takes only a complete one, so it must not expect mipmaps.
GLuint make_texture() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glFinish();
  return texture;
}

// 2. Name the current OpenGL context to OpenCL: by GLX's handles on X11, and by EGL's on Wayland.
std::vector<cl_context_properties> sharing_properties(const cl::Platform& platform) {
  // Drivers look OpenGL's functions up among the global symbols, and Intel's crashes if they are not there.
  dlopen("libGL.so.1", RTLD_LAZY | RTLD_GLOBAL);
  const auto value = [](void* handle) { return reinterpret_cast<cl_context_properties>(handle); };
  const bool glx = glXGetCurrentContext() != nullptr;
  // clang-format off
  return {CL_CONTEXT_PLATFORM, value(platform()),
          CL_GL_CONTEXT_KHR, glx ? value(glXGetCurrentContext()) : value(eglGetCurrentContext()),
          glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR, glx ? value(glXGetCurrentDisplay()) : value(eglGetCurrentDisplay()),
          0};
  // clang-format on
}

std::vector<cl::Device> devices_with_images() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> usable;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      const bool gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
      if (device.getInfo<CL_DEVICE_IMAGE_SUPPORT>()) usable.insert(gpu ? usable.begin() : usable.end(), device);
    }
  }
  if (usable.empty()) throw std::runtime_error("no OpenCL device supports images");
  return usable;
}

struct Target {
  cl::Context context;
  cl::Memory image;  // what the kernel writes
  bool shared = false;
};

// 3. Find a device that takes the texture as an image. Extension strings are no guide, so try each.
Target make_target(GLuint texture) {
  const std::vector<cl::Device> devices = devices_with_images();
  for (const cl::Device& device : devices) {
    try {
      const cl::Context context(device, sharing_properties(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())).data());
      return {context, cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture), true};
    } catch (const cl::Error& error) {
      std::cout << device.getInfo<CL_DEVICE_NAME>() << " cannot share: " << error.what() << " gave " << error.err()
                << '\n';
    }
  }
  const cl::Context context(devices.front());
  return {context, cl::Image2D(context, CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, side, side), false};
}

// 4. Only one API may use the texture at a time, and each must finish before the other starts.
void run_shared(const cl::CommandQueue& queue, const cl::Kernel& kernel, const cl::Memory& image) {
  const std::vector<cl::Memory> images{image};
  glFinish();
  queue.enqueueAcquireGLObjects(&images);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, {side, side});
  queue.enqueueReleaseGLObjects(&images);
  queue.finish();
}

// 5. The fallback reads the result back, and uploads it to the bound texture.
void run_and_copy(const cl::CommandQueue& queue, const cl::Kernel& kernel, const cl::Memory& image) {
  static std::vector<cl_uchar4> pixels(std::size_t{side} * side);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, {side, side});
  queue.enqueueReadImage(cl::Image2D(image(), true), CL_TRUE, {0, 0, 0}, {side, side, 1}, 0, 0, pixels.data());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

// What OpenGL has in the bound texture.
void save_texture(const std::string& path) {
  std::string rgb(std::size_t{3} * side * side, '\0');
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
  std::ofstream file(path, std::ios::binary);
  if (!(file << "P6 " << side << ' ' << side << " 255\n" << rgb << std::flush))
    throw std::runtime_error("cannot write " + path);
}

int main(int argc, char** argv) try {
  std::map<std::string, std::string> options{{"--frames", "-1"}};
  for (int i = 1; i + 1 < argc; i += 2) options[argv[i]] = argv[i + 1];
  const int frames = std::stoi(options["--frames"]);

  GLFWwindow* window = open_window();
  const GLuint texture = make_texture();
  const Target target = make_target(texture);
  const cl::Device device = target.context.getInfo<CL_CONTEXT_DEVICES>().front();
  std::cout << (target.shared ? "gl-sharing" : "host-copy") << " on " << device.getInfo<CL_DEVICE_NAME>() << std::endl;

  const cl::CommandQueue queue(target.context, device);
  const cl::Image2D picture(target.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, {CL_RGBA, CL_UNORM_INT8}, side,
                            side, 0, make_picture().data());
  cl::Kernel kernel(cl::Program(target.context, kernel_source, true), "spin");
  kernel.setArg(0, picture);
  kernel.setArg(1, target.image);

  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

  for (int frame = 0; frame != frames && glfwWindowShouldClose(window) == GLFW_FALSE; ++frame) {
    kernel.setArg(2, static_cast<float>(frame + 1) * CL_M_PI_F / 180);
    target.shared ? run_shared(queue, kernel, target.image) : run_and_copy(queue, kernel, target.image);

    // 6. Draw the texture. A blit needs no shader, and turns it over, since a window's first row is at the bottom.
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glBlitFramebuffer(0, 0, side, side, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
  if (options.contains("--screenshot")) save_texture(options["--screenshot"]);
} catch (const std::exception& error) {
  const auto* opencl = dynamic_cast<const cl::Error*>(&error);
  std::cerr << error.what() << (opencl != nullptr ? " gave " + std::to_string(opencl->err()) : "") << '\n';
  return 1;
}
