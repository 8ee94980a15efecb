#pragma once

#include <fmt/format.h>

#include "compute/routines/routines.hpp"
#include "compute/tuning.hpp"

// Launch shapes that several routines share.
namespace clview {

// For Launch::known: " own.scale = 4;"
#define CLVIEW_KNOWN(field) fmt::format(" " #field " = {};", field)

inline constexpr double float_precision = 0x1p-23;
inline constexpr double half_precision = 0x1p-11;

// Whether a pass can treat its rows as plain samples: both surfaces are opaque buffers of one format, with no steps.
bool takes_samples_as_stored(const Placement& at);
// And whether it can sum them with weights that are padded with zeros.
bool sums_samples_as_stored(const Placement& at);

// Direct and tiled.

inline Extent extent(int x, int y) { return {static_cast<std::size_t>(x), static_cast<std::size_t>(y)}; }

// A work item for each column of `rows` target pixels.
Launch in_columns(const Placement& at, int rows, RawBytes own = {});
// A work group for each tile. Its items take columns of `rows` pixels.
Launch in_tiles(const Placement& at, Size tile, Extent group, int rows, RawBytes own);
// The general launch, and under tiled the specialised one: shape(false) and shape(true).
void set_launches(Routine& routine, const Placement& at, const std::function<Launch(bool)>& shape);
// For a routine whose shape stays the same when it is specialised.
void set_launches(Routine& routine, const Placement& at, const Launch& launch, const std::string& known = {});

// Whether the device has the local memory that OpenCL promises, which the tiles are sized for.
bool tiles_fit(const DeviceLimits& limits);
// Drivers keep a little for themselves.
inline bool has_room(const Placement& at, std::size_t local_bytes) {
  return local_bytes + 1024 <= at.device().limits.local_memory;
}

// See tiled/patch.h.
inline std::size_t patch_bytes(int pitch, int rows) { return std::size_t{8} * pitch * round_up(rows, 4); }
// How many weights tiled/slide.h takes at a time.
int run_length(int weights, bool specialised);

// tiled/dense.cl and tiled/dense_patch.cl.
bool sums_in_parts(const Placement& at, const Weights& weights);
bool suits_dense(const Placement& at, const Weights& weights);
void add_dense_pass(const Placement& at, const Weights& weights, std::string_view file, bool patch);

// tiled/running.h.
void add_running_pass(const Placement& at, std::string_view file, const kernel::Sliding& own, double work_per_step);

// Strips.

inline constexpr int lanes = 16;
// Loading and storing a pixel costs about as much as this many taps.
inline constexpr double row_work = 16;

int worker_count(const DeviceTraits& device);
// The width of the fewest equal tiles that are no wider than `most`, before rounding up to whole steps.
int even_width(const Placement& at, int most, int step = lanes);
// The tallest tiles that still give every worker several, unless their repeated rows would outweigh that.
Size balanced_tile(const Placement& at, int width, int repeated_rows);
// The same tile, cut short if one would keep a worker too long.
Size quick_tile(const Placement& at, Size tile, double work_per_pixel, int fewest_rows);
Launch for_workers(const Placement& at, Size tile, int scratch_floats, RawBytes own = {});

// For a kernel that holds one row at a time.
Launch row_by_row(const Placement& at, RawBytes own = {});

// strips/keys.h. The width is that at which so many lines stay in the cache.
int key_tile_width(const Placement& at, int lines);
Launch for_keys(const Placement& at, Size tile, const kernel::Ranking& own, int lines);

}  // namespace clview
