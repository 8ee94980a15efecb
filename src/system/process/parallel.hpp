#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace clview {

// Calls work(i) for each i below count, on all cores, and throws the first exception that any call threw.
// If `then` is given, this thread calls then(i) after each work(i), in order, and the work stays only a little ahead.
void parallel_for(int count, const std::function<void(int)>& work, const std::function<void(int)>& then = {},
                  int most_threads = 64);

// Calls work(y) for each row, handing rows to the cores in chunks.
inline void parallel_for_rows(int height, int chunk_rows, const std::function<void(int)>& work) {
  parallel_for((height + chunk_rows - 1) / chunk_rows, [&](int chunk) {
    for (int y = chunk * chunk_rows; y < std::min((chunk + 1) * chunk_rows, height); ++y) work(y);
  });
}

// A chunk of this many rows repays a thread, and stays in a core's cache.
inline int rows_in_a_megabyte(std::size_t row_bytes) { return std::max(1, static_cast<int>((1 << 20) / row_bytes)); }

}  // namespace clview
