#include "io/formats/png/png_filters.hpp"

#include <cstring>

namespace clview {
namespace {

// Eight bytes at once, widened so that predictions do not overflow. The compiler picks the instructions.
using Narrow = std::uint8_t __attribute__((vector_size(8)));
using Lanes = std::int16_t __attribute__((vector_size(16)));

Lanes load(const std::uint8_t* from) {
  Narrow bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return __builtin_convertvector(bytes, Lanes);
}

void store(Lanes lanes, std::uint8_t* to) {
  const auto bytes = __builtin_convertvector(lanes, Narrow);
  std::memcpy(to, &bytes, sizeof bytes);
}

// The one of the three that is nearest to left + above - corner, in a form with few steps after `left` is known.
Lanes paeth(Lanes left, Lanes above, Lanes corner) {
  const Lanes threshold = (3 * corner - above) - left;
  const Lanes low = left < above ? left : above;
  const Lanes high = left > above ? left : above;
  return threshold > low ? (high > threshold ? corner : low) : high;
}

// Calls run with the filter's prediction, as a function of left, above and corner.
template <class Run>
void with_prediction(RowFilter filter, Run run) {
  switch (filter) {
    case RowFilter::none:
      return run([](Lanes, Lanes, Lanes) { return Lanes{}; });
    case RowFilter::sub:
      return run([](Lanes left, Lanes, Lanes) { return left; });
    case RowFilter::up:
      return run([](Lanes, Lanes above, Lanes) { return above; });
    case RowFilter::average:
      return run([](Lanes left, Lanes above, Lanes) { return (left + above) >> 1; });
    case RowFilter::paeth:
      return run([](Lanes left, Lanes above, Lanes corner) { return paeth(left, above, corner); });
  }
}

}  // namespace

void filter_row(RowFilter filter, const PngRow& row, const PngRow& above, int step, std::uint8_t* differences) {
  with_prediction(filter, [=, size = row.size(), in = row.data(), up = above.data()](auto predict) {
    for (std::size_t i = 0; i < size; i += sizeof(Narrow)) {
      store(load(in + i) - predict(load(in + i - step), load(up + i), load(up + i - step)), differences + i);
    }
  });
}

}  // namespace clview
