#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/arguments.h"
#include "core/image/image.hpp"

// All that planning and running know about one use of a built-in kernel. Each file under compute/routines fills this
// in for the file of the same name under kernels.
namespace clview {

using Extent = std::array<std::size_t, 2>;

// The bytes of a struct or an array from kernels/common/arguments.h.
using RawBytes = std::vector<std::byte>;

template <class Value>
RawBytes raw_bytes(const std::vector<Value>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

template <class Value>
RawBytes raw_bytes(const Value& value) {
  return raw_bytes(std::vector{value});
}

// How a kernel is compiled and cut into work items.
struct Launch {
  std::string defines;
  std::string known;   // for a specialised build: assignments of constants to its own arguments
  RawBytes own;        // its own arguments, if it has any
  Size tile;           // of the target, for a kernel that works in tiles
  Extent items{1, 1};  // or work groups, for a kernel that shares a tile among however many items it gets
  bool counts_groups = false;
  Extent group{1, 1};  // the best size, which the device or the kernel may not allow
  std::size_t local_bytes = 0;
  int scratch_floats = 0;  // for each worker
};

// Target row y needs at most the source rows within `margin` of y x multiplier / divisor, under any border but wrap.
struct RowsRead {
  int margin = max_image_side;
  int multiplier = 1;
  int divisor = 1;
};

struct Routine {
  std::string_view file;
  std::vector<RawBytes> tables;  // each becomes a buffer argument
  RowsRead rows_read;
  double work_per_pixel = 1;   // in taps, or what costs as much; it sets how many launches the pass takes
  double reads_per_pixel = 1;  // how often each source pixel is read, and so how often its steps are repeated
  bool sampler_blends = false;
  bool adds_to_target = false;        // which is cleared first
  bool prefers_buffers = false;       // a GPU keeps the picture in buffers if every pass does
  bool takes_extent = false;          // after its tables: the placement's, or null
  std::size_t shared_bytes = 0;       // of a buffer that it takes next, whose contents pass to the next pass
  Launch general;                     // takes everything at run time
  std::optional<Launch> specialised;  // is compiled for its footprint and its epilogue
};

constexpr int divide_up(int count, int step) { return (count + step - 1) / step; }
constexpr int round_up(int count, int step) { return divide_up(count, step) * step; }

}  // namespace clview
