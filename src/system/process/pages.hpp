#pragma once

#include <cstddef>
#include <memory>

namespace clview {

struct FreePages {
  std::size_t size = 0;
  void operator()(std::byte* start) const;
};
using Pages = std::unique_ptr<std::byte[], FreePages>;

// Zeroed, page-aligned memory, which a CPU device can use in place. Throws Error when there is not enough.
Pages allocate_pages(std::size_t size);

// Gives the memory of the whole huge pages within the first `size` bytes back to the system. They read as zeros again.
void discard_pages(std::byte* start, std::size_t size);

// Makes free() give every large block back to the system. Left alone, glibc keeps freed blocks of up to 32 MB, and
// the textures and window buffers that drivers make and drop fragment its heap. Call it before any thread starts.
void stop_keeping_freed_blocks();

}  // namespace clview
