// Shares a texture and leaves out the step named by its argument, to show that the simulated driver notices.
#include <fmt/format.h>

#include <array>
#include <string_view>

#include "compute/programs/program.hpp"
#include "viewer/display/gl_window.hpp"
#include "viewer/display/texture.hpp"

int main(int argc, char** argv) try {
  using namespace clview;
  const std::string_view skipped = argc > 1 ? argv[1] : "";
  const GlWindow window;
  const Device device = choose_device(list_platforms(), "");
  const interop::Bridge bridge(interop::Route::gl_sharing, device.handle());
  const cl::Context context(bridge.context(), true);
  const cl::CommandQueue queue(context, device.handle);
  cl::Kernel paint =
      compile(context, device, "kernel void paint(write_only image2d_t to) { write_imagef(to, (int2)0, (float4)1); }")
          .kernels.at(0);

  const viewer::GlTexture texture = viewer::make_texture({1, 1}, Depth::u8);
  const std::vector<cl::Memory> images{cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture)};
  paint.setArg(0, images[0]);
  if (skipped != "glFinish") glFinish();
  if (skipped != "acquire") queue.enqueueAcquireGLObjects(&images);
  queue.enqueueNDRangeKernel(paint, cl::NullRange, cl::NDRange(1));
  if (skipped != "release") queue.enqueueReleaseGLObjects(&images);
  if (skipped != "wait") queue.finish();

  std::array<unsigned char, 4> pixel{};
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  fmt::print("{}\n", pixel[0]);
} catch (const std::exception& error) {
  std::fputs(clview::describe(error).c_str(), stderr);
  return 1;
}
