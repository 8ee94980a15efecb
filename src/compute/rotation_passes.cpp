#include <cmath>

#include "compute/launch.hpp"
#include "compute/plan/lowering.hpp"

namespace clview {
namespace {

// Past this, a float coordinate is coarser than the 8 fraction bits that a sampler keeps.
constexpr int largest_side_for_samplers = 16384;

kernel::Axis axis(double source_centre, double per_x, double per_y, Size target) {
  const auto fixed = [](double value) { return static_cast<kernel::Fixed>(std::llround(std::ldexp(value, 32))); };
  return {fixed(source_centre - (per_x * (target.width - 1) + per_y * (target.height - 1)) / 2), fixed(per_x),
          fixed(per_y)};
}

Pass& add_resample(Plan& plan, int source, int target, double degrees, int sampling) {
  const Size from = plan.surfaces[source].size;
  const Size to = plan.surfaces[target].size;
  const auto [cosine, sine] = cos_sin(degrees);
  // Kernels round positions down, so the nearest pixel is half a pixel on.
  const double shift = sampling == kernel::SAMPLE_NEAREST ? 0.5 : 0;
  Pass& pass =
      plan.add_pass(plan.method == Method::strips ? Routine::gathered_resample : Routine::resample, source, target);
  pass.arguments.u = axis((from.width - 1) / 2.0 + shift, cosine, -sine, to);
  pass.arguments.v = axis((from.height - 1) / 2.0 + shift, sine, cosine, to);
  pass.arguments.sampling = sampling;
  return pass;
}

}  // namespace

void add_exact_turn(Plan& plan, int source, int target, const Rotation& rotation, bool opaque) {
  add_resample(plan, source, target, rotation.degrees, kernel::SAMPLE_NEAREST).arguments.source_is_opaque = opaque;
}

void add_passes(const Stage& stage, const Rotation& rotation) {
  Pass& pass =
      add_resample(stage.plan, stage.source, stage.target, rotation.degrees, static_cast<int>(rotation.interpolation));
  kernel::Arguments& arguments = pass.arguments;
  const bool cubic = rotation.interpolation == Interpolation::cubic;
  arguments.border = border_code(rotation.border);
  arguments.source_is_opaque = stage.input.opaque;

  arguments.finish.filters_alpha = !stage.output.opaque;
  arguments.finish.unpremultiplies = stage.unpremultiplies;
  arguments.finish.clamps = stage.output.depth() != Depth::f32 && (cubic || !stage.output.opaque);

  const bool coarse = holds(Depth::u8, stage.tolerance);
  if (stage.plan.method == Method::strips || !coarse) return;
  const Size size = stage.input.size;
  // A sampler that counts in pixels neither mirrors nor wraps, and its black is transparent.
  const bool sampler_has_border = rotation.border == Border::clamp || rotation.border == Border::transparent ||
                                  (rotation.border == Border::black && stage.input.opaque);
  if (rotation.interpolation == Interpolation::linear && sampler_has_border &&
      std::max(size.width, size.height) <= largest_side_for_samplers) {
    arguments.sampling = kernel::SAMPLE_HARDWARE_LINEAR;
  }
  if (cubic && stage.plan.method == Method::tiled && tiles_fit(stage.device.limits)) pass.routine = Routine::cubic;
}

}  // namespace clview
