#include "compute/pipeline.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <bit>
#include <numeric>

#include "compute/custom/kernel_child.hpp"
#include "compute/programs/program_cache.hpp"
#include "compute/run/execution.hpp"
#include "core/parse/chain_text.hpp"

namespace clview {
namespace {

// Between them these reach nearly every routine, the commonest first.
constexpr std::array sample_filters{"rotate:30,border=black",
                                    "convolve:sharpen",
                                    "gaussian:1",
                                    "gaussian:12",
                                    "gray",
                                    "disc:9",
                                    "box:20",
                                    "disc:30",
                                    "motion:31,angle=30",
                                    "rotate:30,border=black,interp=cubic"};

// See Extent in kernels/common/arguments.h.
float float_of_key(std::uint32_t key) { return std::bit_cast<float>(key >> 31U != 0 ? key ^ 1U << 31U : ~key); }

}  // namespace

struct Pipeline::State {
  Session& session;
  Pacer pacer{session};
  KernelChild child;
  std::optional<Execution> loaded;
  std::optional<MappedBuffer> mapped_result;
  std::optional<MappedBuffer> pinned;

  Execution& execution() {
    if (!loaded) throw std::logic_error("no job is loaded");
    return *loaded;
  }

  bool load(const Job& job, const LoadOptions& options, bool waits, const std::stop_token& stop) {
    mapped_result.reset();
    std::optional<Execution> next = Execution::prepare(session, job, options, waits, stop, loaded ? &*loaded : nullptr);
    if (!next) return false;
    loaded = std::move(next);
    return true;
  }

  void enqueue(const DeviceSurface& result, const RunControl& control) {
    mapped_result.reset();
    pacer.begin_run(control);
    execution().enqueue(session, result, pacer, child, control.clock);
  }
};

Pipeline::Pipeline(Session& session) : state_(new State{session}) {}

Pipeline::~Pipeline() {
  const cl::CommandQueue& queue = state_->session.queue();
  state_.reset();
  clFinish(queue());
}

void Pipeline::load(const Job& job, const LoadOptions& options, const std::stop_token& stop) {
  state_->load(job, options, true, stop);
}

bool Pipeline::try_load(const Job& job, const LoadOptions& options) {
  const std::optional<Execution>& loaded = state_->loaded;
  if (loaded && loaded->job() == job && loaded->options() == options && loaded->is_settled(state_->session))
    return true;
  return state_->load(job, options, false, {});
}

void Pipeline::prefetch() {
  std::vector<ProgramSource> programs;
  Job sample = job();
  sample.histogram = true;
  for (const char* text : sample_filters) {
    // The first, a middle and the last filter of a chain may each need another build.
    sample.chain.assign(3, parse_filter(text));
    try {
      const Plan plan = make_plan(sample.image->info, sample, state_->session.device(), state_->execution().options());
      for (const Pass& pass : plan.passes)
        programs.push_back(general_program(plan, pass, std::get<BuiltIn>(pass.work)));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the device cannot run this one, so it needs nothing
    }
  }
  state_->session.programs().prefetch(programs);
  state_->session.programs().keep_compiler_ready(has_custom_kernel(job().chain));
}

bool Pipeline::loaded() const { return state_->loaded.has_value(); }
const Job& Pipeline::job() const { return state_->execution().job(); }
const ImageInfo& Pipeline::output() const { return state_->execution().plan().output; }
bool Pipeline::output_size_varies() const { return state_->execution().plan().output_size_varies; }
Method Pipeline::method() const { return state_->execution().plan().method; }
bool Pipeline::probed() const { return state_->pacer.probed(); }

const CustomInterface* Pipeline::custom_interface(int filter_index) const {
  const Execution& execution = state_->execution();
  for (std::size_t i = 0; i < execution.plan().passes.size(); ++i) {
    const std::optional<CustomInterface>& interface = execution.step(i).interface;
    if (interface && execution.plan().passes[i].filter_index == filter_index) return &*interface;
  }
  return nullptr;
}

void Pipeline::enqueue(const RunControl& control) {
  state_->enqueue(state_->execution().own_result(state_->session), control);
  state_->session.queue().flush();
}

void Pipeline::enqueue(const cl::Image& target, const RunControl& control) {
  Execution& execution = state_->execution();
  const Storage& shape = execution.result_shape();
  const Size room{static_cast<int>(target.getImageInfo<CL_IMAGE_WIDTH>()),
                  static_cast<int>(target.getImageInfo<CL_IMAGE_HEIGHT>())};
  const DeviceSurface texture{{shape.size, rgba(shape.format.depth)}, target, room};
  if (shape.memory == Memory::image && (shape.elastic || room == shape.size)) return state_->enqueue(texture, control);
  if (target.getImageInfo<CL_IMAGE_FORMAT>().image_channel_order != CL_RGBA) {
    throw Error("this driver shares textures as BGRA, which a device copy cannot fill; use another method or route");
  }
  enqueue(control);
  enqueue_copy(state_->session, execution.own_result(state_->session), texture);
}

void Pipeline::run_into(Image& result, const RunControl& control) {
  const Session& session = state_->session;
  const Storage& shape = state_->execution().result_shape();
  if (result.size() != shape.size || result.format() != shape.format)
    throw std::logic_error("the result has the wrong shape");
  if (works_in_place(session, shape)) {
    const DeviceSurface surface = wrap(session, shape, result.bytes().data(), CL_MEM_READ_WRITE, nullptr);
    try {
      state_->enqueue(surface, control);
      // Only a map promises that the host's copy is up to date.
      const MappedBuffer mapped(session, surface.memory, shape.bytes(), CL_MAP_READ);
    } catch (...) {
      clFinish(session.queue()());  // no kernel may outlive the caller's memory
      throw;
    }
    session.queue().finish();
  } else {
    enqueue(control);
    read_pixels(session, state_->execution().own_result(session), result.bytes());
  }
  result.info = output();
  result.tags = job().image->tags;
}

Image Pipeline::run(const RunControl& control) {
  Image result(output());
  run_into(result, control);
  // Only the pixels can tell what a user's kernel has left.
  if (has_custom_kernel(job().chain) && result.alpha_is_full()) {
    result.info.opaque = true;
    result.info.gray = result.info.gray || (job().image->info.gray && result.is_gray());
  }
  return result;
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
  read_pixels(session, result, pinned->bytes());
  return pinned->bytes().first(bytes);
}

std::vector<StageTime> Pipeline::stage_times() {
  const Execution& execution = state_->execution();
  const Plan& plan = execution.plan();
  std::vector<StageTime> stages;
  for (int index = 0; index < std::ssize(job().chain); ++index) {
    if (!job().chain[index].bypassed)
      stages.push_back({.filter_index = index, .filter = to_text(job().chain[index]), .fused = true});
  }
  double longest_ms = 0;  // of the stage's passes so far
  for (std::size_t i = 0; i < plan.passes.size(); ++i) {
    const Step& step = execution.step(i);
    if (!step.has_run) return {};
    const double ms = step.last_run_ms(state_->pacer);

    const Pass& pass = plan.passes[i];
    StageTime& stage = pass.filter_index >= 0
                           ? *std::ranges::find(stages, pass.filter_index, &StageTime::filter_index)
                           : stages.emplace_back(StageTime{.filter = pass.target == plan.counts   ? "histogram"
                                                                     : pass.target == plan.extent ? "range"
                                                                                                  : "convert",
                                                           .fused = true});
    // A user's kernel is the one to describe, however quick it is.
    if (std::exchange(stage.fused, false) || ms > longest_ms || step.interface)
      std::tie(longest_ms, stage.work_group) = std::pair(step.interface ? HUGE_VAL : ms, step.group);
    if (step.interface) stage.kernel_ms = ms;
    stage.device_ms += ms;
  }
  return stages;
}

std::optional<Survey> Pipeline::survey() {
  static_assert(sizeof(Histogram) == sizeof(cl_uint) * 3 * kernel::HISTOGRAM_BINS);
  const Execution& execution = state_->execution();
  const Plan& plan = execution.plan();
  if (!plan.extent || !execution.step(plan.passes.size() - 1).has_run) return std::nullopt;
  const auto read = [&](int surface, auto& value) {
    read_pixels(state_->session, execution.surface(surface), std::as_writable_bytes(std::span(&value, 1)));
  };
  kernel::Extent found{};
  read(*plan.extent, found);
  Survey survey{.extent = {0, 0}};
  if (found.count > 0) {
    survey.extent = {float_of_key(~found.inverted_least), float_of_key(found.greatest)};
    survey.mean = std::accumulate(std::begin(found.sums), std::end(found.sums), 0.0) / found.count;
  }
  survey.counted = job().histogram_range.value_or(survey.extent.low < survey.extent.high ? survey.extent : Range{});
  if (plan.counts) read(*plan.counts, survey.histogram);
  return survey;
}

double Pipeline::time_copy_ms() {
  const Session& session = state_->session;
  const DeviceSurface& source = state_->execution().surface(0);
  const DeviceSurface copy = allocate(session, source.shape);
  enqueue_copy(session, source, copy);  // the first touches new memory
  return elapsed_ms(enqueue_copy(session, source, copy));
}

}  // namespace clview
