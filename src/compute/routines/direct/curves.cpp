#include "compute/routines/shapes.hpp"

namespace clview::direct {

void add_curves(const Placement& at, RawBytes tables, int stride) {
  add_pass(
      at, {.file = "direct/curves.cl", .tables = {std::move(tables)}, .general = in_columns(at, 1, raw_bytes(stride))});
}

}  // namespace clview::direct
