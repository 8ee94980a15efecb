#include "compute/run/execution.hpp"

#include <algorithm>
#include <bit>

#include "compute/programs/program_cache.hpp"
#include "core/image/channels.hpp"

namespace clview {
namespace {

constexpr std::size_t smallest_table = 4096;

std::size_t capacity(const cl::Buffer& buffer) { return buffer() == nullptr ? 0 : buffer.getInfo<CL_MEM_SIZE>(); }

// Takes the first of the spares that can hold the shape. Empty if none can.
DeviceSurface take_spare(std::vector<DeviceSurface>& spares, const Storage& shape) {
  const auto found = std::ranges::find_if(spares, [&](const DeviceSurface& spare) { return spare.can_hold(shape); });
  if (found == spares.end()) return {};
  DeviceSurface taken{shape, found->memory, found->room};
  spares.erase(found);
  return taken;
}

}  // namespace

std::optional<Execution> Execution::prepare(Session& session, const Job& job, const LoadOptions& options, bool waits,
                                            const std::stop_token& stop, const Execution* previous) {
  const Execution none;
  if (previous == nullptr) previous = &none;
  Execution next;
  next.job_ = job;
  next.options_ = options;
  next.plan_ = make_plan(job.image->info, job, session.device(), options);
  if (!next.make_steps({session, next.plan_, options, waits, stop})) return std::nullopt;
  if (options.low_memory && works_in_place(session, next.result_shape()))
    next.bands_ = schedule_bands(next.plan_, session.device().limits.band_bytes);
  next.assign_source(session, *previous);
  next.assign_surfaces(session, *previous);
  next.assign_step_resources(session, *previous);
  // Last, since this writes to memory that the two share.
  next.fill(session, *previous);
  return next;
}

bool Execution::make_steps(const StepSource& source) {
  std::vector<ProgramSource> awaited;
  for (const Pass& pass : plan_.passes) {
    steps_.push_back(std::visit([&](const auto& work) { return make_step(source, pass, work); }, pass.work));
    if (steps_.back() && steps_.back()->awaited) awaited.push_back(*steps_.back()->awaited);
  }
  if (!source.waits) source.session.programs().prefetch(awaited);
  return std::count(steps_.begin(), steps_.end(), nullptr) == 0;
}

std::shared_ptr<const Image> Execution::source_pixels() const {
  const int channels = plan_.storage(0).format.channels;
  if (job_.image->format().channels == channels) return job_.image;
  return std::make_shared<const Image>(with_channels(*job_.image, channels));
}

void Execution::assign_source(const Session& session, const Execution& previous) {
  const Storage& shape = plan_.storage(0);
  surfaces_.resize(plan_.surfaces.size());
  const bool same_shape = !previous.surfaces_.empty() && previous.surface(0).shape == shape;
  const bool in_place = works_in_place(session, shape);
  if (same_shape && (!in_place || previous.job_.image == job_.image)) {
    surfaces_[0] = previous.surface(0);
  } else if (in_place) {
    const std::shared_ptr<const Image> pixels = source_pixels();
    surfaces_[0] = wrap(session, shape, pixels->bytes().data(), CL_MEM_READ_ONLY, pixels);
  } else {
    surfaces_[0] = allocate(session, shape);
  }
}

void Execution::assign_surfaces(const Session& session, const Execution& previous) {
  // Memory passes only between surfaces of one lifetime.
  std::map<Lifetime, std::vector<DeviceSurface>> spares;
  for (std::size_t i = 1; i < previous.surfaces_.size(); ++i) {
    const DeviceSurface& old = previous.surfaces_[i];
    std::vector<DeviceSurface>& kind = spares[previous.plan_.surfaces[i].lifetime];
    if (std::ranges::none_of(kind, [&](const DeviceSurface& spare) { return spare.memory() == old.memory(); }))
      kind.push_back(old);
  }
  result_room_ = previous.result_room_;

  std::vector<const Pass*> last_reader(surfaces_.size());
  for (const Pass& pass : plan_.passes) {
    for (const int input : pass.inputs) last_reader[input] = &pass;
  }
  for (const Pass& pass : plan_.passes) {
    const auto& [shape, lifetime] = plan_.surfaces[pass.target];
    DeviceSurface& target = surfaces_[pass.target];
    if (target.memory() == nullptr) target = take_spare(spares[lifetime], shape);
    if (target.memory() == nullptr && lifetime != Lifetime::external) {
      const bool had_one = std::cmp_less(pass.target, previous.surfaces_.size());
      target = allocate(session, shape, options_.spare_room, had_one ? previous.surface(pass.target).room : Size{});
    }
    for (std::size_t i = 1; i < surfaces_.size(); ++i) {
      if (last_reader[i] == &pass && plan_.surfaces[i].lifetime == Lifetime::transient && bands_.empty())
        spares[Lifetime::transient].push_back(surfaces_[i]);
    }
  }
}

void Execution::assign_step_resources(const Session& session, const Execution& previous) {
  samplers_ = previous.samplers_;
  std::size_t scratch_bytes = 0;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    Step& step = *steps_[i];
    step.filter_index = plan_.passes[i].filter_index;
    for (const auto& earlier : previous.steps_) {
      if (earlier->filter_index == step.filter_index) step.take_over(*earlier);
    }
    if (const auto& kind = step.sampler_kind) {
      if (!samplers_.contains(*kind)) samplers_[*kind] = make_sampler(session, *kind);
      step.sampler = samplers_[*kind];
    }
    if (i < previous.steps_.size()) step.table_buffers = previous.step(i).table_buffers;
    step.table_buffers.resize(step.tables.size());
    for (std::size_t t = 0; t < step.tables.size(); ++t) {
      // A buffer bound to constant memory must fit there whole, so one that is far too large is not kept.
      const std::size_t needed = std::max(step.tables[t].size(), sizeof(float));
      const std::size_t roomy = std::bit_ceil(std::max(needed, smallest_table));
      cl::Buffer& buffer = step.table_buffers[t];
      if (capacity(buffer) < needed || capacity(buffer) > roomy)
        buffer = cl::Buffer(session.context(), CL_MEM_READ_ONLY, options_.spare_room ? roomy : needed);
    }
    scratch_bytes = std::max(scratch_bytes, step.scratch_bytes);
  }
  scratch_ = previous.scratch_;
  if (capacity(scratch_) < scratch_bytes) {
    if (options_.spare_room) scratch_bytes = std::bit_ceil(scratch_bytes);
    scratch_ = allocate_buffer(session, std::min(scratch_bytes, session.device().limits.allocation));
    const cl_int no_tiles_taken = 0;
    session.queue().enqueueWriteBuffer(scratch_, CL_TRUE, 0, sizeof no_tiles_taken, &no_tiles_taken);
  }
}

void Execution::fill(const Session& session, const Execution& previous) const {
  const DeviceSurface& source = surface(0);
  const bool uploaded = previous.job_.image == job_.image && previous.surface(0).memory() == source.memory();
  if (!uploaded && !works_in_place(session, source.shape)) write_pixels(session, source, source_pixels()->bytes());
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step* old = i < previous.steps_.size() ? &previous.step(i) : nullptr;
    for (std::size_t t = 0; t < step(i).tables.size(); ++t) {
      const RawBytes& table = step(i).tables[t];
      const cl::Buffer& buffer = step(i).table_buffers[t];
      const bool there =
          old != nullptr && t < old->tables.size() && old->table_buffers[t]() == buffer() && old->tables[t] == table;
      if (!there && !table.empty()) session.queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, table.size(), table.data());
    }
  }
}

const DeviceSurface& Execution::own_result(const Session& session) {
  DeviceSurface& result = surfaces_[plan_.result];
  if (result.memory() == nullptr) result = allocate(session, result_shape(), options_.spare_room, result_room_);
  result_room_ = result.room;
  return result;
}

bool Execution::is_settled(Session& session) const {
  std::vector<ProgramSource> awaited;
  for (const auto& step : steps_) {
    if (step->awaited && session.programs().find(*step->awaited)) return false;
    if (step->awaited) awaited.push_back(*step->awaited);
  }
  if (!awaited.empty()) session.programs().prefetch(awaited);
  return true;
}

void Execution::enqueue(const Session& session, const DeviceSurface& result, Pacer& pacer, KernelChild& child,
                        FrameClock clock) {
  const auto at = [&](int i) { return i == plan_.result ? &result : &surfaces_[i]; };
  const auto run = [&](std::size_t index, Rows rows) {
    const Pass& pass = plan_.passes[index];
    StepContext context{session, {}, *at(pass.target), scratch_, rows, clock, &child};
    for (const int input : pass.inputs) context.inputs.push_back(at(input));
    if (const auto* built_in = std::get_if<BuiltIn>(&pass.work);
        built_in != nullptr && built_in->routine.adds_to_target)
      clear(session, context.target);
    steps_[index]->run(context, pacer);
    steps_[index]->has_run = true;
  };

  for (const auto& step : steps_) step->forget_last_run();
  for (std::size_t i = 0; i < steps_.size() && bands_.empty(); ++i) {
    const auto* built_in = std::get_if<BuiltIn>(&plan_.passes[i].work);
    run(i, {0, built_in != nullptr ? built_in->arguments.target.height
                                   : plan_.storage(plan_.passes[i].target).size.height});
  }
  for (const Band& band : bands_) {
    run(band.pass, band.rows);
    session.queue().finish();
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
      if (band.dead_rows[i] > 0) discard_rows(surfaces_[i], band.dead_rows[i]);
    }
  }
}

}  // namespace clview
