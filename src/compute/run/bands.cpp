#include "compute/run/bands.hpp"

#include <algorithm>
#include <cstdlib>

#include "compute/weights/factors.hpp"

namespace clview {
namespace {

// Kernels work in blocks of up to this many rows.
constexpr int row_step = 16;

// With fewer bands' worth between the passes than this, there is little to save.
constexpr std::size_t fewest_bands = 4;

struct Rows {
  int first = 0;
  int end = 0;
};

// Generous bounds on the rows of `surface` that a pass reads for these rows of its target, under any border.
Rows rows_read(const Plan& plan, const Pass& pass, int surface, Rows target) {
  const kernel::Arguments& arguments = pass.arguments;
  const int height = plan.surfaces[surface].size.height;
  int reach = 2 * (std::abs(arguments.top) + arguments.window_height + 3 * arguments.scale) + 1;
  if (surface != pass.source) {
    reach = arguments.finish.original_y + 1;
  } else if (pass.routine == Routine::gathered_resample || arguments.border == kernel::BORDER_WRAP) {
    reach = max_image_side;
  } else if (pass.routine == Routine::reduce_rows) {
    target = {target.first * arguments.scale, target.end * arguments.scale};
  } else if (pass.routine == Routine::enlarge) {
    target = {target.first / arguments.scale, target.end / arguments.scale};
  }
  return {std::max(std::min(target.first, height) - reach, 0), std::min(target.end + reach, height)};
}

class Scheduler {
 public:
  Scheduler(const Plan& plan, std::size_t band_bytes)
      : plan_(plan), band_bytes_(band_bytes), done_(plan.surfaces.size()) {
    done_[0] = plan.surfaces[0].size.height;
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each pass
  void fill(int surface, int end_row) {
    const Storage& shape = plan_.surfaces[surface];
    const auto pass =
        std::find_if(plan_.passes.begin(), plan_.passes.end(), [&](const Pass& p) { return p.target == surface; });
    while (done_[surface] < end_row) {
      const auto rows_in_a_band = static_cast<int>(band_bytes_ / (shape.size.width * rgba(Depth::f32).pixel_bytes()));
      const int step = std::max({rows_in_a_band / (pass->routine == Routine::reduce_rows ? pass->arguments.scale : 1),
                                 4 * pass->arguments.window_height, 1});
      const Rows rows{done_[surface], std::min(round_up(done_[surface] + step, row_step), shape.size.height)};
      for (const int input : {pass->source, pass->original}) fill(input, rows_read(plan_, *pass, input, rows).end);
      done_[surface] = rows.end;
      bands.push_back({static_cast<std::size_t>(pass - plan_.passes.begin()), rows.first, rows.end, dead_rows()});
    }
  }

  std::vector<Band> bands;

 private:
  [[nodiscard]] std::vector<int> dead_rows() const {
    std::vector<int> dead = done_;
    for (const Pass& pass : plan_.passes) {
      const int next = done_[pass.target];
      if (next == pass.arguments.target.height) continue;
      for (const int input : {pass.source, pass.original}) {
        dead[input] = std::min(dead[input], rows_read(plan_, pass, input, {next, next}).first);
      }
    }
    dead[0] = dead[plan_.result()] = 0;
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
    if (plan.surfaces[pass.target].memory != Memory::buffer) return {};
    if (pass.target != plan.result()) between += plan.surfaces[pass.target].bytes();
  }
  if (between < fewest_bands * band_bytes) return {};
  Scheduler scheduler(plan, band_bytes);
  scheduler.fill(plan.result(), plan.output.size.height);
  return std::move(scheduler.bands);
}

}  // namespace clview
