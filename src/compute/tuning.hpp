#pragma once

#include <cstddef>

#include "core/image/image.hpp"

// Every number that was chosen for speed, with its reason. GPU numbers come from an NVIDIA H100, and CPU numbers from
// two Zen 3 or Zen 5 cores. A "crossing" is where two routines take the same time: move the number out of the way, and
// compare `clview bench --size 3840x2160 -f FILTER --sweep radius=1:60`.
namespace clview::tuning {

// Which routine sums a footprint. Lengths are in pixels.

inline constexpr int shortest_running_sum = 35;            // the crossing for box on a GPU
inline constexpr int shortest_running_sum_on_strips = 11;  // the crossing for box on a CPU
inline constexpr int shortest_pyramid = 17;                // a shorter blur would span too few reduced pixels
inline constexpr int shortest_sliding_cosine = 49;         // the crossing for gaussian at 16 bits
inline constexpr int longest_fused_on_thumbnails = 80;     // up to here one launch beats a shortcut's two or three
inline constexpr int longest_unfactored_row = 8;           // a longer single row is quicker through local memory
inline constexpr int largest_patch = 15;                   // past this, the sums hide the texture reads anyway
inline constexpr int largest_patch_on_thumbnails = 36;     // the most that fits 32 KiB of local memory
inline constexpr int cells_for_a_lone_tap = 6;             // a tap read alone costs as much as six that share reads
inline constexpr int fewest_matrix_cells = 49;             // the crossing for convolve at 8 bits
inline constexpr int shortest_matrix_blur = 7;             // the crossing for gaussian at 8 bits
inline constexpr int longest_matrix_gaussian = 33;         // past this a pyramid is quicker
inline constexpr int largest_flat_grid = 7;            // each side is a program of its own, and larger ones gain little
inline constexpr int longest_flat_blur = 7;            // the crossing for gaussian at 16 bits on a GPU
inline constexpr int longest_flat_blur_on_strips = 5;  // and for floats on a CPU
inline constexpr int longest_grey_flat_blur = 17;  // the crossing for gaussian at 16 bits, where no shuffles are saved
inline constexpr double taps_for_a_butterfly = 8;  // the crossing for disc on a CPU, in cost for each pixel
inline constexpr double taps_for_a_transformed_point = 600;  // the same on a GPU, for each point of a square

// Rank filters, by the side of the footprint.
inline constexpr int largest_median_network = 9;             // a larger one does not fit a GPU's registers
inline constexpr int largest_median_network_on_strips = 15;  // a larger one takes seconds to compile
inline constexpr int shortest_square_by_axis = 7;            // the crossing for dilate on a GPU

// A bright picture takes a shortcut three times, in layers. These are the crossings for `bench` on such a picture.
inline constexpr int shortest_layered_box = 81;
inline constexpr int shortest_layered_blur = 161;
inline constexpr int fewest_layered_taps = 700;
// With a larger one, rounding every tie up moves a picture by under a thousandth of a level.
inline constexpr int largest_tie_denominator = 512;

// A shortcut's rounding error is about this large, which a power curve makes visible beside black.
inline constexpr double least_tolerance_for_shortcuts = 2e-7;

// A routine that reads each source pixel more often than this would spend longer repeating the pixel's steps than a
// pass of their own takes. These are the crossings for `bench --linear` and `bench --noise translucent`.
inline constexpr double most_reads_with_a_curve = 8;
inline constexpr double most_reads_with_a_curve_on_strips = 3;
inline constexpr double most_reads_with_steps = 64;
// A routine with few work items has no others to run while one waits for a curve, so its reads count this many times.
inline constexpr double separable_read_cost = 2;
inline constexpr double running_read_cost = 3;

// Blocks and tiles on a GPU.

// A smaller picture leaves part of the GPU idle in full-sized blocks; `bench --size` shows where times stop falling.
inline constexpr std::size_t busy_pixels_per_unit = 2304;
inline constexpr std::size_t thumbnails_in_a_busy_picture = 3;
// Running sums do best with one work item for about this many pixels of a busy picture.
inline constexpr std::size_t busy_pixels_per_running_item = 9;
// A general build takes weights this many at a time, which keeps its code small.
inline constexpr int general_run = 8;
// And it takes this many steps of a running sum at a time. With more, Intel's compiler runs out of registers; `./dev
// intel` shows it.
inline constexpr int general_running_rows = 2;
// A specialised build unrolls up to this many weights. It is also the tallest halo that leaves a tile of
// `separable_lines` mostly useful.
inline constexpr int longest_run = 47;
inline constexpr int separable_lines = 128;  // 32 KiB of local memory hold this many rows of a tile
inline constexpr Size separable_thumbnail_tile{16, 32};
inline constexpr int largest_unrolled_footprint = 25;  // cells; more would spill the instruction cache

// Tiles on a CPU.

inline constexpr int tiles_per_worker = 8;      // so that a core that falls behind costs an eighth of its share
inline constexpr int level_one_bytes = 28000;   // of rows in use at once: under the 32 KiB cache of most cores
inline constexpr int level_two_bytes = 240000;  // for convolve, where long rows gain more than the nearer cache does
inline constexpr int workers_per_gpu_unit = 8;  // strips on a GPU, where one item a unit would leave it idle
inline constexpr double most_work_in_a_tile = 1e8;   // taps x pixels: about 10 ms, so that a launch can stay short
inline constexpr double gpu_item_slowdown = 32;      // one GPU work item against one CPU core, roughly
inline constexpr std::size_t band_bytes = 64 << 20;  // large beside a footprint's repeated rows, small beside memory
inline constexpr std::size_t most_scratch_bytes = std::size_t{256} << 20;

// How long one launch may take, in milliseconds.

inline constexpr double launch_ms = 250;                 // Windows resets a GPU after 2 s, and Linux after 10 to 20
inline constexpr double interactive_gpu_launch_ms = 8;   // half a screen refresh, so that drawing gets its turn
inline constexpr double interactive_cpu_launch_ms = 50;  // drawing does not wait, but abandoning a run does

// Work, in taps x pixels for each compute unit, that a slow device of its kind does in a few tens of milliseconds.
// Anything more is timed in small launches first.
inline constexpr double safe_work_on_a_gpu = 4e6;
inline constexpr double safe_work_in_strips = 1e8;
inline constexpr double safe_work_on_cpu_images = 5e5;
// The fewest work items for each compute unit that keep it busy through a launch.
inline constexpr std::size_t busy_items_per_gpu_unit = 512;
inline constexpr std::size_t busy_items_per_cpu_unit = 256;

}  // namespace clview::tuning
