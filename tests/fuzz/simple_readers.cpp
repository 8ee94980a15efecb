// BMP, TGA, Netpbm and PFM.
#include "decode_image.hpp"
#include "io/bytes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const clview::Bytes file(data, size);
  const std::string_view text = clview::as_text(file);
  if (text.starts_with("BM") || text.starts_with('P') || clview::looks_like_tga(file)) clview::decodes(file);
  return 0;
}
