#include "compute/routines/shapes.hpp"

namespace clview::tiled {

bool add_dense(const Placement& at, const Weights& weights) {
  if (!suits_dense(at, weights)) return false;
  add_dense_pass(at, weights, "tiled/dense.cl", false);
  return true;
}

}  // namespace clview::tiled
