#include "viewer/worker/advice.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>

#include "core/parse/text.hpp"
#include "viewer/display/gl_window.hpp"

namespace clview::viewer {
namespace {

struct GpuMaker {
  std::string_view mark;  // in GL's vendor or renderer, in lower case
  std::string_view mesa_driver;
  std::string_view install;
};

constexpr std::array<GpuMaker, 5> gpu_makers{{
    {"nouveau", "nouveau", "NVIDIA's own driver with nvidia-opencl-icd"},
    {"nvidia", "", "NVIDIA's OpenCL driver (nvidia-opencl-icd on Debian, libnvidia-compute on Ubuntu)"},
    {"intel", "iris", "intel-opencl-icd"},
    {"amd", "radeonsi", "ROCm's OpenCL runtime, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi set"},
    {"", "", "its OpenCL driver"},
}};

bool renderer_mentions(std::string_view mark) {
  return lower_case(gl_string(GL_VENDOR) + ' ' + gl_string(GL_RENDERER)).contains(mark);
}

// A virtual machine's adapter has no OpenCL driver to install.
bool a_gpu_draws() {
  return std::ranges::none_of(std::array{"llvmpipe", "softpipe", "swrast", "svga3d", "virgl"}, renderer_mentions);
}

}  // namespace

std::string missing_driver_advice(const std::vector<Platform>& platforms) {
  const auto has_gpu = [](const Platform& platform) {
    return std::ranges::contains(platform.devices, DeviceKind::gpu, &Device::kind);
  };
  if (!a_gpu_draws() || std::ranges::any_of(platforms, has_gpu)) return {};
  const GpuMaker& maker = *std::ranges::find_if(gpu_makers, renderer_mentions, &GpuMaker::mark);
  const bool only_needs_enabling =
      !maker.mesa_driver.empty() && std::ranges::any_of(platforms, &Platform::needs_enabling);
  return fmt::format("{} draws the window, but OpenCL has no GPU, so the filters run on the CPU; {}",
                     gl_string(GL_RENDERER),
                     only_needs_enabling ? fmt::format("set RUSTICL_ENABLE={}", maker.mesa_driver)
                                         : fmt::format("install {}", maker.install));
}

std::vector<std::string> start_up_advice(const std::vector<Platform>& platforms, const Device& device,
                                         bool device_was_named, const interop::Bridge& bridge) {
  std::vector<std::string> lines;
  if (std::string advice = device_was_named ? "" : missing_driver_advice(platforms); !advice.empty()) {
    lines.push_back(std::move(advice));
  }
  const bool could_have_shared =
      bridge.device_runs_gl() || (!device_was_named && device.kind == DeviceKind::gpu && a_gpu_draws());
  for (const auto& [route, reason] : bridge.passed_over()) {
    if (could_have_shared) lines.push_back(fmt::format("passed over {}: {}", name(route), reason));
  }
  return lines;
}

}  // namespace clview::viewer
