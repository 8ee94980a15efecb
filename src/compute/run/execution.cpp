#include "compute/run/execution.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "compute/programs/program_cache.hpp"
#include "core/image/channels.hpp"

namespace clview {
namespace {

constexpr std::size_t smallest_constants = 4096;

std::size_t capacity(const cl::Buffer& buffer) { return buffer() == nullptr ? 0 : buffer.getInfo<CL_MEM_SIZE>(); }

// Taps hold integers, which are no floats to compare.
bool same_bits(const std::vector<float>& a, const std::vector<float>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), std::span(a).size_bytes()) == 0;
}

Pass histogram_pass(const Plan& plan) {
  Pass pass = plan.make_pass(Routine::histogram, plan.result(), plan.result());
  pass.constants.resize(sizeof(Histogram) / sizeof(float));
  return pass;
}

}  // namespace

std::optional<Execution> Execution::prepare(Session& session, const Job& job, Patience patience,
                                            const Execution* previous) {
  const Execution none;
  if (previous == nullptr) previous = &none;
  Execution next;
  next.job_ = job;
  next.pixels_ = previous->job_.image == job.image   ? previous->pixels_
                 : job.image->format().channels == 4 ? job.image
                                                     : std::make_shared<const Image>(with_channels(*job.image, 4));
  next.plan_ = make_plan(job.image->info, job.chain, job.settings, job.method, session.device());
  if (!next.make_steps(session, patience)) return std::nullopt;
  if (patience == Patience::never_wait) next.room_ = Room::spare;
  if (patience == Patience::wait_for_general && !job.histogram && works_in_place(session, next.result_shape())) {
    next.bands_ = schedule_bands(next.plan_, session.device().limits.band_bytes);
  }
  next.assign_surfaces(session, *previous);
  next.assign_step_resources(session, *previous);
  // Last, since this writes to memory that the two share.
  next.fill(session, *previous);
  return next;
}

bool Execution::make_steps(Session& session, Patience patience) {
  bool ready = true;
  std::vector<ProgramSource> wishes;
  const auto add = [&](const Pass& pass) {
    std::optional<Step> step = make_step(session, pass, plan_.method, patience);
    ready = ready && step;
    if (step && step->awaited) wishes.push_back(*step->awaited);
    if (step) steps_.push_back(std::move(*step));
  };
  for (const Pass& pass : plan_.passes) add(pass);
  if (job_.histogram) add(histogram_pass(plan_));
  if (patience == Patience::never_wait) session.programs().prefetch(wishes);
  return ready;
}

void Execution::assign_surfaces(const Session& session, const Execution& previous) {
  const Storage& source = plan_.surfaces.front();
  surfaces_.resize(plan_.surfaces.size());
  const bool same_source = !previous.surfaces_.empty() && previous.source().shape == source;
  const bool in_place = works_in_place(session, source);
  if (same_source && (!in_place || previous.job_.image == job_.image)) {
    surfaces_[0] = previous.source();
  } else {
    surfaces_[0] = in_place ? wrap(session, source, pixels_->bytes().data(), CL_MEM_READ_ONLY, pixels_)
                            : allocate(session, source);
  }

  std::vector<DeviceSurface> spare;
  for (std::size_t i = 1; i < previous.surfaces_.size(); ++i) {
    const DeviceSurface& old = previous.surfaces_[i];
    if (std::cmp_equal(i, previous.plan_.result())) {
      if (old.can_hold(result_shape())) surfaces_[plan_.result()] = {result_shape(), old.memory};
    } else if (std::none_of(spare.begin(), spare.end(),
                            [&](const DeviceSurface& s) { return s.memory() == old.memory(); })) {
      spare.push_back(old);
    }
  }

  // A surface goes back among the spares after the last pass that reads it.
  std::vector<const Pass*> last_reader(surfaces_.size());
  for (const Pass& pass : plan_.passes) last_reader[pass.source] = last_reader[pass.original] = &pass;
  for (const Pass& pass : std::span(plan_.passes).first(plan_.passes.size() - 1)) {
    const Storage& shape = plan_.surfaces[pass.target];
    const auto found =
        std::find_if(spare.begin(), spare.end(), [&](const DeviceSurface& s) { return s.can_hold(shape); });
    surfaces_[pass.target] =
        found != spare.end() ? DeviceSurface{shape, found->memory} : allocate(session, shape, room_);
    if (found != spare.end()) spare.erase(found);
    for (std::size_t i = 1; i < surfaces_.size(); ++i) {
      if (last_reader[i] == &pass && bands_.empty()) spare.push_back(surfaces_[i]);
    }
  }
  if (job_.histogram) {
    const Storage dot{{1, 1}, Depth::u8, source.memory};
    no_target_ = previous.no_target_.can_hold(dot) ? previous.no_target_ : allocate(session, dot);
  }
}

void Execution::assign_step_resources(const Session& session, const Execution& previous) {
  samplers_ = previous.samplers_;
  std::size_t scratch_bytes = 0;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    Step& step = steps_[i];
    const SamplerKind kind = sampler_kind(step.pass);
    if (!samplers_.contains(kind))
      samplers_[kind] = cl::Sampler(session.context(), kind.normalised, kind.addressing, kind.filter);
    step.sampler = samplers_[kind];

    // A buffer bound to constant memory must fit there whole, so one that is far too large is not kept.
    const std::size_t needed = std::max(std::span(step.pass.constants).size_bytes(), sizeof(float));
    const std::size_t roomy = std::bit_ceil(std::max(needed, smallest_constants));
    if (i < previous.steps_.size()) step.constants = previous.steps_[i].constants;
    if (capacity(step.constants) < needed || capacity(step.constants) > roomy) {
      step.constants = cl::Buffer(session.context(), CL_MEM_READ_WRITE, room_ == Room::spare ? roomy : needed);
    }
    scratch_bytes = std::max(scratch_bytes, step.launch.scratch_bytes);
  }
  scratch_ = previous.scratch_;
  if (capacity(scratch_) < scratch_bytes) {
    if (room_ == Room::spare) scratch_bytes = std::bit_ceil(scratch_bytes);
    scratch_ = allocate_buffer(session, std::min(scratch_bytes, session.device().limits.allocation));
    const cl_int no_tiles_taken = 0;
    session.queue().enqueueWriteBuffer(scratch_, CL_TRUE, 0, sizeof no_tiles_taken, &no_tiles_taken);
  }
}

void Execution::fill(const Session& session, const Execution& previous) const {
  const bool uploaded = previous.job_.image == job_.image && previous.source().memory() == source().memory();
  if (!uploaded && !works_in_place(session, source().shape)) write_pixels(session, source(), pixels_->bytes());
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    const std::vector<float>& constants = step.pass.constants;
    if (constants.empty()) continue;
    const Step* old = i < previous.steps_.size() ? &previous.steps_[i] : nullptr;
    if (old != nullptr && old->constants() == step.constants() && same_bits(old->pass.constants, constants)) continue;
    session.queue().enqueueWriteBuffer(step.constants, CL_TRUE, 0, std::span(constants).size_bytes(), constants.data());
  }
}

const DeviceSurface& Execution::own_result(const Session& session) {
  DeviceSurface& result = surfaces_[plan_.result()];
  if (result.memory() == nullptr) result = allocate(session, result_shape(), room_);
  return result;
}

bool Execution::is_settled(Session& session) const {
  std::vector<ProgramSource> wishes;
  for (const Step& step : steps_) {
    if (step.awaited && session.programs().find(*step.awaited)) return false;
    if (step.awaited) wishes.push_back(*step.awaited);
  }
  if (!wishes.empty()) session.programs().prefetch(wishes);
  return true;
}

void Execution::enqueue(const Session& session, const DeviceSurface& result, FrameClock clock) {
  const auto at = [&](int i) -> const DeviceSurface& { return i == plan_.result() ? result : surfaces_[i]; };
  const auto launch = [&](Step& step) {
    const Pass& pass = step.pass;
    const bool counts = pass.routine == Routine::histogram;
    if (counts) session.queue().enqueueFillBuffer(step.constants, cl_uint{0}, 0, sizeof(Histogram));
    enqueue_step(session, step, {at(pass.source), at(pass.original), counts ? no_target_ : at(pass.target), scratch_},
                 clock);
  };
  for (Step& step : steps_) {
    step.events.clear();
    if (bands_.empty()) launch(step);
  }
  for (const Band& band : bands_) {
    Step& step = steps_[band.pass];
    step.launch.arguments.first_row = band.first_row;
    step.launch.arguments.end_row = band.end_row;
    launch(step);
    session.queue().finish();
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
      if (band.dead_rows[i] > 0) discard_rows(surfaces_[i], band.dead_rows[i]);
    }
  }
}

}  // namespace clview
