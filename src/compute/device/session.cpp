#include "compute/device/session.hpp"

#include "compute/device/memory.hpp"
#include "compute/programs/program_cache.hpp"
#include "system/error.hpp"

namespace clview {

Session::Session(Device device, Compiler compiler, cl::CommandQueue queue)
    : device_(std::move(device)), queue_(std::move(queue)) {
  if (!device_.images) {
    throw Error("{} has no image support, which clview needs; `clview devices` lists others for --device",
                device_.name);
  }
  if (queue_() == nullptr)
    queue_ = cl::CommandQueue(cl::Context(device_.handle), device_.handle, CL_QUEUE_PROFILING_ENABLE);
  context_ = queue_.getInfo<CL_QUEUE_CONTEXT>();
  if (!device_.gray_formats) device_.gray_formats = gray_image_formats(context_);
  programs_ = std::make_unique<ProgramCache>(context_, device_, compiler);
}

Session::~Session() { clFinish(queue_()); }

}  // namespace clview
