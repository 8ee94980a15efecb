// SIM_TRACE, SIM_FAIL and SIM_BREAK_BUILDS.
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

// The real compiler rejects the source, so the failure has a real log.
cl_program create_broken_program(cl_context context, cl_uint /*count*/, const char** /*texts*/,
                                 const std::size_t* /*lengths*/, cl_int* code) {
  const char* source = "#error the simulated compiler refuses this program\n";
  return next.clCreateProgramWithSource(context, 1, &source, nullptr, code);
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
  if (!setting("SIM_BREAK_BUILDS").empty()) table.clCreateProgramWithSource = create_broken_program;
}

}  // namespace simulated
