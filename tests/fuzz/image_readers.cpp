// The readers that are written in this project: BMP, TGA, Netpbm and PFM.
#include <cstdlib>

#include "io/codec.hpp"

namespace clview {

// These take the place of mapped pages, in which AddressSanitizer would miss a small overrun.
void FreePages::operator()(std::byte* start) const { std::free(start); }

Pages allocate_pages(std::size_t size) {
  if (size > 1 << 20) throw Error("too large to be worth the time");
  return Pages(static_cast<std::byte*>(std::calloc(size, 1)), FreePages{size});
}

}  // namespace clview

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const clview::Bytes file(data, size);
  const std::string_view text = clview::as_text(file);
  if (!text.starts_with("BM") && !text.starts_with('P') && !clview::looks_like_tga(file)) return 0;
  try {
    clview::Notices notices;
    clview::decode_image(std::as_bytes(file), notices);
  } catch (const clview::Error&) {
    return 0;
  }
  return 0;
}
