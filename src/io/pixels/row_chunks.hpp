#pragma once

#include <algorithm>
#include <vector>

#include "io/formats/bytes.hpp"
#include "io/pixels/output_rows.hpp"
#include "system/files/files.hpp"
#include "system/process/parallel.hpp"

namespace clview {

// Calls produce(top, bottom) for each chunk of rows, on all cores, and hands the results to consume in order.
// Only a few results exist at a time.
template <class Produce, class Consume>
void for_each_chunk(int height, int chunk_rows, Produce produce, Consume consume) {
  std::vector<decltype(produce(0, 0))> results((height + chunk_rows - 1) / chunk_rows);
  parallel_for(
      static_cast<int>(results.size()),
      [&](int i) { results[i] = produce(i * chunk_rows, std::min((i + 1) * chunk_rows, height)); },
      [&](int i) { consume(std::exchange(results[i], {})); });
}

// Writes what append_row(y, buffer) gives for each y, a chunk at a time.
template <class AppendRow>
void write_rows(const OutputRows& rows, OutputFile& file, AppendRow append_row) {
  for_each_chunk(
      rows.height(), rows_in_a_megabyte(rows.row_bytes()),
      [&](int top, int bottom) {
        Buffer chunk;
        chunk.reserve((bottom - top) * (rows.row_bytes() + 3));
        for (int y = top; y < bottom; ++y) append_row(y, chunk);
        return chunk;
      },
      [&](const Buffer& chunk) { file.write(as_text(chunk)); });
}

}  // namespace clview
