#include <algorithm>

#include "compute/routines/shapes.hpp"
#include "compute/weights/tables.hpp"

namespace clview::strips {
namespace {

int row_bytes(const Storage& storage) { return storage.size.width * storage.format.channels; }

bool applies(const Placement& at, const Factors& factors) {
  const Storage target = at.target_storage();
  const bool same_bytes = at.reads_bytes() && target.format == at.source_storage().format && at.target.steps == 0;
  return same_bytes && row_bytes(target) >= kernel::FIXED_BLUR_SPAN_BYTES && at.output.opaque &&
         at.epilogue.reads_original == 0 && at.epilogue.bias == 0 && holds(Depth::u8, at.tolerance) &&
         is_mean(factors.row) && is_mean(factors.column) &&
         std::max(factors.size().width, factors.size().height) <= kernel::LONGEST_FIXED_BLUR;
}

}  // namespace

bool add_fixed_blur(const Placement& at, const Factors& factors) {
  if (!applies(at, factors)) return false;
  const Size size = factors.size();
  // Two lines of 16-bit sums, each with half the row's bytes and room for the border.
  const int scratch = round_up(row_bytes(at.source_storage()), kernel::FIXED_BLUR_SPAN_BYTES) / 2 +
                      6 * (kernel::LONGEST_FIXED_BLUR - 1);
  add_pass(at, {.file = "strips/fixed_blur.cl",
                .tables = {raw_bytes(fixed_point(factors.row)), raw_bytes(fixed_point(factors.column))},
                .rows_read = at.rows_read(size),
                .work_per_pixel = 1.0 * size.width + size.height,
                .general = for_workers(at, balanced_tile(at, at.target_size().width, 1), scratch,
                                       raw_bytes(at.footprint(size)))});
  return true;
}

}  // namespace clview::strips
