#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include "compute/custom/binding.hpp"
#include "compute/device/memory.hpp"
#include "compute/launch.hpp"

namespace clview {

// How a step gets its program.
enum class Patience {
  wait_for_general,
  wait_for_specialised,
  never_wait,  // the best that is ready
};

// A pass with its compiled kernel.
struct Step {
  Pass pass;
  Launch launch;
  std::shared_ptr<const Program> program;  // none for a copy
  std::optional<CustomBinding> custom;
  std::optional<ProgramSource> awaited;  // a specialised program that would take over
  cl::Buffer constants;
  cl::Sampler sampler;
  std::vector<cl::Event> events;  // of the last run: one, or one a band
};

// Nothing if its program is still being built. The constants and the sampler are left to the caller.
std::optional<Step> make_step(Session& session, const Pass& pass, Method method, Patience patience);

struct SamplerKind {
  bool normalised = true;
  cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE;
  cl_filter_mode filter = CL_FILTER_NEAREST;

  bool operator<(const SamplerKind& other) const {
    return std::tie(normalised, addressing, filter) < std::tie(other.normalised, other.addressing, other.filter);
  }
};
SamplerKind sampler_kind(const Pass& pass);

struct StepMemory {
  const DeviceSurface& source;
  const DeviceSurface& original;
  const DeviceSurface& target;
  const cl::Buffer& scratch;
};

// Adds to the step's events.
void enqueue_step(const Session& session, Step& step, const StepMemory& memory, FrameClock clock);

}  // namespace clview
