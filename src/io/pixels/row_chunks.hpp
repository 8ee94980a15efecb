#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "io/formats/bytes.hpp"
#include "io/pixels/output_rows.hpp"
#include "system/files/files.hpp"

namespace clview {

// Calls produce(top, bottom) for each band of rows, on all cores, and hands the results to consume in order.
// Only a few results exist at a time.
template <class Produce, class Consume>
void for_each_band(int height, int band_height, Produce produce, Consume consume) {
  const std::size_t most_in_flight = std::thread::hardware_concurrency() + 1;
  const auto policy = height > band_height ? std::launch::async : std::launch::deferred;
  std::deque<std::future<decltype(produce(0, 0))>> in_flight;
  for (int top = 0; top < height || !in_flight.empty();) {
    if (top < height && in_flight.size() < most_in_flight) {
      in_flight.push_back(std::async(policy, produce, top, std::min(top + band_height, height)));
      top += band_height;
    } else {
      consume(in_flight.front().get());
      in_flight.pop_front();
    }
  }
}

// How many rows make a band: about a megabyte, which stays in a core's cache.
inline int band_height_for(std::size_t row_bytes) { return std::max(1, static_cast<int>((1 << 20) / row_bytes)); }

// Writes what append_row(y, buffer) gives for each y, a band at a time.
template <class AppendRow>
void write_rows(const OutputRows& rows, OutputFile& file, AppendRow append_row) {
  for_each_band(
      rows.height(), band_height_for(rows.row_bytes()),
      [&](int top, int bottom) {
        Buffer band;
        band.reserve((bottom - top) * (rows.row_bytes() + 3));
        for (int y = top; y < bottom; ++y) append_row(y, band);
        return band;
      },
      [&](const Buffer& band) { file.write(as_text(band)); });
}

}  // namespace clview
