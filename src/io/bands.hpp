#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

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

}  // namespace clview
