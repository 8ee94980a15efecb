#include "system/process/pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "system/error.hpp"

namespace clview {

void FreePages::operator()(std::byte* start) const { munmap(start, size); }

Pages allocate_pages(std::size_t size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw Error("out of memory: the image needs {} MB", size / 1'000'000);
#ifdef MADV_HUGEPAGE
  // Faulting a photo in 4 KB at a time takes longer than filtering it.
  madvise(start, size, MADV_HUGEPAGE);
#endif
  return Pages(static_cast<std::byte*>(start), FreePages{size});
}

void discard_pages(std::byte* start, std::size_t size) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t past_last = (reinterpret_cast<std::uintptr_t>(start) + size) % huge_page;
  if (size > past_last) madvise(start, size - past_last, MADV_DONTNEED);
}

void stop_keeping_freed_blocks() {
#ifdef __GLIBC__
  // Above what a steady frame allocates, so that no frame pays for fresh pages.
  constexpr int large_block = 512 << 10;
  mallopt(M_MMAP_THRESHOLD, large_block);
  mallopt(M_TRIM_THRESHOLD, 2 * large_block);
#endif
}

}  // namespace clview
