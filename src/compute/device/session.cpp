#include "compute/device/session.hpp"

#include "compute/device/memory.hpp"
#include "compute/programs/program_cache.hpp"
#include "system/error.hpp"
#include "system/process/process.hpp"

namespace clview {
namespace {

// Done before main, while there is one thread.
const bool pocl_is_set_up = []() noexcept {
  // Otherwise it compiles each kernel again at its first launch, however that was built.
  set_environment_default("POCL_WORK_GROUP_SPECIALIZATION", "0");
  // Otherwise its threads often wake on one core, and a short kernel is over before they are spread out.
  if (may_use_every_core()) set_environment_default("POCL_AFFINITY", "1");
  return true;
}();

}  // namespace

Session::Session(Device device, Compiler compiler, cl::Context context)
    : device_(std::move(device)), context_(std::move(context)) {
  if (!device_.images) {
    throw Error("{} has no image support, which clview needs; `clview devices` lists others for --device",
                device_.name);
  }
  if (context_() == nullptr) context_ = cl::Context(device_.handle);
  if (!device_.gray_formats) device_.gray_formats = gray_image_formats(context_);
  queue_ = cl::CommandQueue(context_, device_.handle, CL_QUEUE_PROFILING_ENABLE);
  programs_ = std::make_unique<ProgramCache>(context_, device_, compiler);
}

Session::~Session() { clFinish(queue_()); }

}  // namespace clview
