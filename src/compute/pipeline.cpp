#include "compute/pipeline.hpp"

#include <algorithm>

#include "compute/programs/program_cache.hpp"
#include "compute/run/execution.hpp"
#include "core/parse/chain_text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

double elapsed_ms(const cl::Event& event) {
  event.wait();
  const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  return static_cast<double>(std::max(event.getProfilingInfo<CL_PROFILING_COMMAND_END>(), start) - start) / 1e6;
}

}  // namespace

struct Pipeline::State {
  Session& session;
  std::optional<Execution> loaded;
  std::optional<MappedBuffer> mapped_result;
  std::optional<MappedBuffer> pinned;

  Execution& execution() {
    if (!loaded) throw std::logic_error("no job is loaded");
    return *loaded;
  }

  bool load(const Job& job, Patience patience) {
    mapped_result.reset();
    std::optional<Execution> next = Execution::prepare(session, job, patience, loaded ? &*loaded : nullptr);
    if (!next) return false;
    loaded = std::move(next);
    return true;
  }

  void enqueue(const DeviceSurface& result, FrameClock clock) {
    mapped_result.reset();
    execution().enqueue(session, result, clock);
  }
};

Pipeline::Pipeline(Session& session) : state_(new State{session}) {}

Pipeline::~Pipeline() {
  const cl::CommandQueue& queue = state_->session.queue();
  state_.reset();
  clFinish(queue());
}

void Pipeline::load(const Job& job, Runs runs) {
  state_->load(job, runs == Runs::many ? Patience::wait_for_specialised : Patience::wait_for_general);
}

bool Pipeline::try_load(const Job& job) {
  if (state_->loaded && state_->loaded->job() == job && state_->loaded->is_settled(state_->session)) return true;
  return state_->load(job, Patience::never_wait);
}

void Pipeline::warm_up(const Job& job) {
  const Device& device = state_->session.device();
  const Plan plan = make_plan(job.image->info, {}, {}, job.method, device);
  // A general program is the same for any arguments.
  Pass pass = plan.passes.front();
  pass.arguments.window_width = pass.arguments.window_height = 1;
  pass.arguments.scale = 2;
  pass.arguments.transform_size = smallest_transform;
  std::vector<ProgramSource> programs;
  for (const Routine routine : routines_of(plan.method)) {
    pass.routine = routine;
    programs.push_back(general_launch(pass, plan.method, device).program);
  }
  state_->session.programs().prefetch(programs);
  state_->session.programs().keep_compiler_ready(has_custom_kernel(job.chain));
}

const Job& Pipeline::job() const { return state_->execution().job(); }
const ImageInfo& Pipeline::output() const { return state_->execution().plan().output; }
Method Pipeline::method() const { return state_->execution().plan().method; }

const CustomInterface* Pipeline::custom_interface(int filter_index) const {
  for (const Step& step : state_->execution().steps()) {
    if (step.custom && step.pass.filter_index == filter_index) return &step.custom->interface;
  }
  return nullptr;
}

void Pipeline::enqueue(FrameClock clock) {
  state_->enqueue(state_->execution().own_result(state_->session), clock);
  state_->session.queue().flush();
}

void Pipeline::enqueue(const cl::Image& target, FrameClock clock) {
  Execution& execution = state_->execution();
  const DeviceSurface texture{{output().size, output().depth(), Memory::image}, target};
  if (execution.result_shape().memory == Memory::image) return state_->enqueue(texture, clock);
  if (target.getImageInfo<CL_IMAGE_FORMAT>().image_channel_order != CL_RGBA) {
    throw Error("this driver shares textures as BGRA, which strips cannot fill; use another method or route");
  }
  enqueue(clock);
  enqueue_copy(state_->session, execution.own_result(state_->session), texture);
}

void Pipeline::run_into(Image& result, FrameClock clock) {
  const Session& session = state_->session;
  const Storage& shape = state_->execution().result_shape();
  if (result.size() != shape.size || result.depth() != shape.depth)
    throw std::logic_error("the result has the wrong shape");
  if (works_in_place(session, shape)) {
    const DeviceSurface surface = wrap(session, shape, result.bytes().data(), CL_MEM_READ_WRITE, nullptr);
    try {
      state_->enqueue(surface, clock);
      // Only a map promises that the host's copy is up to date.
      const MappedBuffer mapped(session, surface.memory, shape.bytes(), CL_MAP_READ);
    } catch (...) {
      clFinish(session.queue()());  // no kernel may outlive the caller's memory
      throw;
    }
    session.queue().finish();
  } else {
    enqueue(clock);
    read(result.bytes());
  }
  result.info = output();
  result.tags = job().image->tags;
}

Image Pipeline::run(FrameClock clock) {
  Image result(output());
  run_into(result, clock);
  return result;
}

void Pipeline::read(std::span<std::byte> destination) {
  const DeviceSurface& result = state_->execution().own_result(state_->session);
  if (destination.size() < result.shape.bytes()) throw std::logic_error("no room for the result");
  read_pixels(state_->session, result, destination);
}

std::span<const std::byte> Pipeline::map() {
  const Session& session = state_->session;
  const DeviceSurface& result = state_->execution().own_result(session);
  const std::size_t bytes = result.shape.bytes();
  if (works_in_place(session, result.shape))
    return state_->mapped_result.emplace(session, result.memory, bytes, CL_MAP_READ).bytes();

  // Drivers pin the memory that they allocate for mapping, and copy to it at the bus's full speed.
  std::optional<MappedBuffer>& pinned = state_->pinned;
  if (!pinned || pinned->bytes().size() < bytes) {
    const std::size_t room = std::min(bytes + bytes / 4, session.device().limits.allocation);
    pinned.emplace(session, cl::Buffer(session.context(), CL_MEM_ALLOC_HOST_PTR, room), room,
                   CL_MAP_READ | CL_MAP_WRITE);
  }
  read(pinned->bytes());
  return pinned->bytes().first(bytes);
}

std::vector<StageTime> Pipeline::stage_times() {
  std::vector<StageTime> stages;
  double longest_ms = 0;
  for (const Step& step : state_->execution().steps()) {
    if (step.events.empty()) return {};
    const int index = step.pass.filter_index;
    const bool counts = step.pass.routine == Routine::histogram;
    if (stages.empty() || stages.back().filter_index != index || counts) {
      stages.push_back({index, index >= 0 ? to_text(job().chain[index]) : counts ? "histogram" : "convert"});
      longest_ms = 0;
    }
    double ms = 0;
    for (const cl::Event& event : step.events) ms += elapsed_ms(event);
    stages.back().device_ms += ms;
    if (ms >= longest_ms) std::tie(longest_ms, stages.back().work_group) = std::pair(ms, step.launch.group);
  }
  return stages;
}

Histogram Pipeline::histogram() {
  Histogram counts{};
  const Step& last = state_->execution().steps().back();
  if (job().histogram && !last.events.empty()) {
    state_->session.queue().enqueueReadBuffer(last.constants, CL_TRUE, 0, sizeof counts, counts.data());
  }
  return counts;
}

double Pipeline::time_copy_ms() {
  const Session& session = state_->session;
  const DeviceSurface& source = state_->execution().source();
  const DeviceSurface copy = allocate(session, source.shape);
  enqueue_copy(session, source, copy);  // the first touches new memory
  return elapsed_ms(enqueue_copy(session, source, copy));
}

}  // namespace clview
