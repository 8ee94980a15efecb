// SIM_TRACE, SIM_FAIL, SIM_BREAK_BUILDS and SIM_MISCOMPILE.
#include <atomic>
#include <string>
#include <tuple>
#include <type_traits>

#include "simulation.hpp"

namespace simulated {
namespace {

cl_icd_dispatch next;

template <auto Entry, class Result, class... Args>
void watch(Result(CL_API_CALL*& slot)(Args...), std::string_view call) {
  static const std::string_view name = call;
  slot = [](Args... args) -> Result {
    if (!must_fail(name)) return (next.*Entry)(args...);
    if constexpr (std::is_pointer_v<Result>) {
      return refuse(CL_OUT_OF_RESOURCES, std::get<sizeof...(Args) - 1>(std::tuple(args...)));
    } else {
      return CL_OUT_OF_RESOURCES;
    }
  };
}

// The real compiler gets the altered source, so a failure has a real log, and a wrong kernel really runs.
cl_program create_altered_program(cl_context context, cl_uint count, const char** texts, const std::size_t* lengths,
                                  cl_int* code) {
  std::string source =
      setting("SIM_BREAK_BUILDS").empty() ? "" : "#error the simulated compiler refuses this program\n";
  for (cl_uint i = 0; i < count; ++i) {
    source += lengths != nullptr && lengths[i] != 0 ? std::string_view(texts[i], lengths[i]) : texts[i];
  }
  const std::string_view edit = setting("SIM_MISCOMPILE");
  if (const std::size_t arrow = edit.find("=>"); arrow != std::string_view::npos && arrow > 0) {
    const std::string_view before = edit.substr(0, arrow);
    const std::string_view after = edit.substr(arrow + 2);
    for (auto at = source.find(before); at != std::string::npos; at = source.find(before, at + after.size())) {
      source.replace(at, before.size(), after);
    }
  }
  const char* text = source.c_str();
  return next.clCreateProgramWithSource(context, 1, &text, nullptr, code);
}

}  // namespace

bool must_fail(std::string_view call) {
  trace(call);
  if (call != setting("SIM_FAIL")) return false;
  static std::atomic<long> calls = 0;
  const std::string after(setting("SIM_FAIL_AFTER"));
  return after.empty() || ++calls > std::stol(after);
}

void add_faults(cl_icd_dispatch& table) {
  next = table;
#define WATCH(call) watch<&cl_icd_dispatch::call>(table.call, #call)
  WATCH(clBuildProgram);
  WATCH(clCreateBuffer);
  WATCH(clCreateCommandQueue);
  WATCH(clCreateContext);
  WATCH(clCreateFromGLTexture);
  WATCH(clCreateImage);
  WATCH(clCreateImageWithProperties);
  WATCH(clCreateKernel);
  WATCH(clCreateProgramWithBinary);
  WATCH(clCreateProgramWithSource);
  WATCH(clEnqueueAcquireGLObjects);
  WATCH(clEnqueueCopyBuffer);
  WATCH(clEnqueueCopyBufferToImage);
  WATCH(clEnqueueCopyImage);
  WATCH(clEnqueueCopyImageToBuffer);
  WATCH(clEnqueueMapBuffer);
  WATCH(clEnqueueNDRangeKernel);
  WATCH(clEnqueueReadBuffer);
  WATCH(clEnqueueReadImage);
  WATCH(clEnqueueWriteBuffer);
  WATCH(clEnqueueWriteImage);
  WATCH(clGetDeviceInfo);
  WATCH(clGetGLContextInfoKHR);
#undef WATCH
  if (!setting("SIM_BREAK_BUILDS").empty() || !setting("SIM_MISCOMPILE").empty()) {
    table.clCreateProgramWithSource = create_altered_program;
  }
}

}  // namespace simulated
