#include "compute/run/bands.hpp"

#include <algorithm>
#include <cstdlib>

namespace clview {
namespace {

// Kernels work in blocks of up to this many rows.
constexpr int row_step = 16;

// With fewer bands' worth between the passes than this, there is little to save.
constexpr std::size_t fewest_bands = 4;

RowsRead reach(const Pass& pass, std::size_t input) {
  const auto& [routine, arguments] = std::get<BuiltIn>(pass.work);
  if (input > 0) return {arguments.epilogue.original_y + 1};
  return arguments.border == static_cast<int>(Border::wrap) ? RowsRead{} : routine.rows_read;
}

// Bounds on the rows of one of its inputs that a pass reads for these rows of its target.
Rows rows_read(const Plan& plan, const Pass& pass, std::size_t input, Rows target) {
  const auto [margin, multiplier, divisor] = reach(pass, input);
  const int height = plan.storage(pass.inputs[input]).size.height;
  return {std::max(std::min(target.first * multiplier / divisor, height) - margin, 0),
          std::min(target.end * multiplier / divisor + margin, height)};
}

class Scheduler {
 public:
  Scheduler(const Plan& plan, std::size_t band_bytes)
      : plan_(plan), band_bytes_(band_bytes), done_(plan.surfaces.size()) {
    done_[0] = plan.storage(0).size.height;
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each pass
  void fill(int surface, int end_row) {
    const Storage& shape = plan_.storage(surface);
    const auto pass =
        std::find_if(plan_.passes.begin(), plan_.passes.end(), [&](const Pass& p) { return p.target == surface; });
    while (done_[surface] < end_row) {
      const auto rows_in_a_band = static_cast<int>(band_bytes_ / (shape.size.width * rgba(Depth::f32).pixel_bytes()));
      // A band is also tall beside the rows that it shares with the next.
      const RowsRead read = std::get<BuiltIn>(pass->work).routine.rows_read;
      const int step = std::max({rows_in_a_band / read.multiplier, read.margin < max_image_side ? read.margin : 0, 1});
      const Rows rows{done_[surface], std::min(round_up(done_[surface] + step, row_step), shape.size.height)};
      for (std::size_t i = 0; i < pass->inputs.size(); ++i) fill(pass->inputs[i], rows_read(plan_, *pass, i, rows).end);
      done_[surface] = rows.end;
      bands.push_back({static_cast<std::size_t>(pass - plan_.passes.begin()), rows, dead_rows()});
    }
  }

  std::vector<Band> bands;

 private:
  [[nodiscard]] std::vector<int> dead_rows() const {
    std::vector<int> dead = done_;
    for (const Pass& pass : plan_.passes) {
      const int next = done_[pass.target];
      if (next == plan_.storage(pass.target).size.height) continue;
      for (std::size_t i = 0; i < pass.inputs.size(); ++i)
        dead[pass.inputs[i]] = std::min(dead[pass.inputs[i]], rows_read(plan_, pass, i, {next, next}).first);
    }
    dead[0] = dead[plan_.result] = 0;
    return dead;
  }

  const Plan& plan_;
  std::size_t band_bytes_;
  std::vector<int> done_;
};

}  // namespace

std::vector<Band> schedule_bands(const Plan& plan, std::size_t band_bytes) {
  std::size_t between = 0;
  for (const Pass& pass : plan.passes) {
    const auto* built_in = std::get_if<BuiltIn>(&pass.work);
    if (plan.method != Method::strips || built_in == nullptr || built_in->routine.adds_to_target) return {};
    if (pass.target != plan.result) between += plan.storage(pass.target).bytes();
  }
  if (between < fewest_bands * band_bytes) return {};
  Scheduler scheduler(plan, band_bytes);
  scheduler.fill(plan.result, plan.output.size.height);
  return std::move(scheduler.bands);
}

}  // namespace clview
