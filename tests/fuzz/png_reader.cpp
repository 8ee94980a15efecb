// Random bytes never get past a checksum, so the input is a list of chunks, and a sound file is built around them.
// Each is a byte that picks its type, a byte for its length, and its data.
#include <algorithm>
#include <array>

#include "../support/png_chunks.hpp"
#include "decode_image.hpp"
#include "io/formats/bytes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace clview;
  constexpr std::array types{"IHDR", "IDAT", "PLTE", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP",
                             "eXIf", "acTL", "CgBI", "cICP", "pHYs", "tEXt", "iTXt", "vpAg"};
  std::string chunks;
  std::string rows;
  for (Bytes input(data, size); input.size() >= 2;) {
    const Bytes head = take(input, 2);
    const std::string_view contents = as_text(take(input, std::min<std::size_t>(head[1], input.size())));
    if (head[0] < types.size()) {
      chunks += test::png_chunk(types[head[0]], contents);
    } else {
      rows += contents;
    }
  }
  const std::string file = test::png_file(chunks, rows);
  decodes({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()});
  decodes(Bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size()).first(size % file.size()));
  return 0;
}
