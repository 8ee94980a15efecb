// Any bytes, taken as each kind of metadata and as a profile, go into every kind of file, and that file reads back.
#include <array>

#include "../support/memory_file.hpp"
#include "decode_image.hpp"
#include "io/color/profiles.hpp"
#include "io/formats/jpeg/jpeg_segments.hpp"
#include "io/formats/png/png_metadata.hpp"

namespace {

using namespace clview;

void absorb(int kind, Bytes block, Findings& findings, ImageInfo& picture) {
  const Buffer copy(block.begin(), block.end());
  if (kind == 0) findings.read_exif(block);
  if (kind == 1) absorb_xmp(findings.metadata, as_text(block));
  if (kind == 2) absorb_photoshop(findings.metadata, block);
  if (kind == 3) read_png_text({"Raw profile type exif", std::string(as_text(block))}, findings);
  if (kind == 4) read_jpeg_segments({{0xe2, copy}}, block, findings);
  if (kind == 5) adopt_icc(picture, block, findings.notices);
  if (kind == 6 && block.size() >= 36) {
    adopt_png_colours(picture,
                      {{"gAMA", {copy.begin(), copy.begin() + 4}}, {"cHRM", {copy.begin() + 4, copy.begin() + 36}}}, {},
                      findings.notices);
  }
  if (kind == 7) adopt_png_colours(picture, {{"cICP", copy}}, {}, findings.notices);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  Notices notices;
  Findings findings{notices};
  Image image({3, 2}, {data[1] % 2 == 0 ? 3 : 1, data[1] % 4 < 2 ? Depth::u8 : Depth::f32});
  absorb(data[0] % 8, {data + 2, size - 2}, findings, image.info);
  image.tags.metadata = std::make_shared<const Metadata>(findings.metadata);

  constexpr std::array names{"a.png", "a.jpg", "a.tif", "a.webp", "a.bmp", "a.ppm"};
  const test::MemoryFile file;
  write_pages(
      names[data[1] / 4 % names.size()], file.descriptor(), 1,
      [&](int) { return std::make_shared<const Image>(std::move(image)); },
      {.metadata = data[0] < 128 ? MetadataChoice::all : MetadataChoice::basic}, notices);
  // Tags that came in as EXIF may make a TIFF look like a camera's own file.
  if (!decodes(bytes_of(file.contents().text())) && !(data[0] % 8 == 0 && data[1] / 4 % names.size() == 2))
    std::abort();
  return 0;
}
