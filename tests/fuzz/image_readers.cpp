// Every format: the readers written here, and the code around each library. Start it from a folder of small images.
#include "decode_image.hpp"
#include "io/formats/bytes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  clview::decodes({data, size});
  return 0;
}
