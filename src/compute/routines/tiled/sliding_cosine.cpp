#include "compute/routines/shapes.hpp"

namespace clview::tiled {

void add_sliding_cosine(const Placement& at, kernel::Sliding own) {
  add_running_pass(at, "tiled/sliding_cosine.cl", own, 9 * kernel::COSINE_COUNT);
}

}  // namespace clview::tiled
