// The simulation's view of GL. OpenCL layers cannot see GL calls, so the library is also preloaded (LD_PRELOAD),
// and stands in for the functions that it watches, however a program finds them.
#pragma once

#include <array>
#include <optional>

#include "simulation.hpp"

namespace simulated {

struct TextureShape {
  int width = 0;
  int height = 0;
  cl_channel_type channel_type = 0;
  unsigned sample_type = 0;
  std::size_t pixel_bytes = 0;
};

// Nothing unless it is a complete RGBA texture in one of the formats that sharing guarantees.
std::optional<TextureShape> complete_texture(unsigned texture);
void write_texture(unsigned texture, const TextureShape& shape, bool bgra, const void* pixels);
void bind_texture(unsigned texture);

// The texture that was last laid over this descriptor's memory, or 0.
unsigned texture_over(int descriptor);

// Nothing without a current context.
std::optional<std::array<unsigned char, 16>> gl_device_uuid();

}  // namespace simulated
