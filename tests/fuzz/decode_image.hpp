// For the one source file of each image target.
#pragma once

#include <cstdlib>

#include "io/formats/codec.hpp"

namespace clview {

// These take the place of mapped pages, in which AddressSanitizer would miss a small overrun.
// NOLINTBEGIN(misc-definitions-in-headers)
void FreePages::operator()(std::byte* start) const { std::free(start); }

Pages allocate_pages(std::size_t size) {
  if (size > 1 << 20) throw Error("too large to be worth the time");
  return Pages(static_cast<std::byte*>(std::calloc(size, 1)), FreePages{size});
}
// NOLINTEND(misc-definitions-in-headers)

inline bool decodes(Bytes file) {
  try {
    Notices notices;
    decode_image(std::as_bytes(file), notices);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace clview
