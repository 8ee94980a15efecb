#include "core/parse/weights_text.hpp"

#include <cstdint>
#include <cstdlib>

#include "system/error.hpp"

// Any text is refused with an Error, or gives grids that print and parse back the same.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  clview::ConvolutionWeights kernel;
  try {
    kernel = clview::parse_weights_file({reinterpret_cast<const char*>(data), size}, size % 4 == 0 ? ".mat" : ".txt");
  } catch (const clview::Error&) {
    return 0;
  }
  if (kernel.grids.empty() || kernel.div == 0.0) std::abort();
  for (const clview::Weights& grid : kernel.grids) {
    if (clview::parse_weights(clview::to_text(grid)) != grid) std::abort();
  }
  return 0;
}
