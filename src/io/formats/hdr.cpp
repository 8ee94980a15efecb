#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "core/parse/text.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/stb_source.hpp"

namespace clview {
namespace {

constexpr std::string_view header_end = "\n\n";

// Comments, and the settings of the programs that made it.
void read_header_lines(std::string_view file, Findings& findings) {
  for (const std::string_view line : words(file.substr(0, file.find(header_end)), "\n")) {
    if (line.starts_with("#?") || line.starts_with("FORMAT=") || line == "# Written by stb_image_write.h") continue;
    if (line.starts_with('#')) {
      findings.add_comment(trim(line.substr(1)));
    } else if (!line.starts_with("EXPOSURE=") || parse_number(trim(line.substr(line.find('=') + 1))) != 1) {
      findings.metadata.foreign.push_back({std::string(line)});
    }
  }
}

}  // namespace

Image read_hdr(Bytes file, Findings& findings) {
  int width = 0;
  int height = 0;
  StbSource header{file};
  const bool understood = stbi_info_from_callbacks(&StbSource::callbacks, &header, &width, &height, nullptr) != 0;
  if (header.overrun) fail_truncated();
  if (!understood) fail_unsupported("a Radiance file in XYZ colours, or with rows in an unusual order,");
  const Size size = checked_size(width, height);
  require_data(size, 16, file.size());  // two bytes for each of four channels hold 127 pixels

  StbSource source{file};
  const std::unique_ptr<float, decltype(&stbi_image_free)> rgb(
      stbi_loadf_from_callbacks(&StbSource::callbacks, &source, &width, &height, nullptr, 3), stbi_image_free);
  if (source.overrun) fail_truncated();
  if (!rgb) {
    const std::string_view reason = stbi_failure_reason();
    if (reason == "outofmem" || reason == "too large")
      throw Error("{}x{} is too large for the Radiance reader", width, height);
    fail_damaged("a row's runs do not add up");
  }
  Image image(ImageInfo{size, {3, Depth::f32}, Transfer::linear});
  std::copy_n(rgb.get(), 3 * size.pixels(), image.row<float>(0));
  read_header_lines(as_text(file), findings);
  return image;
}

void write_hdr(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  Buffer packed = rows.pack_all();
  const std::span rgb(reinterpret_cast<float*>(packed.data()), packed.size() / sizeof(float));
  constexpr float largest = 1e38F;  // the format's exponent ends just above this
  for (float& sample : rgb) sample = sample > 0 ? std::min(sample, largest) : 0;

  // Nothing may be thrown through stb, so it writes to memory that is already there.
  Buffer encoded;
  encoded.reserve(5 * rows.image.size().pixels() + 12 * static_cast<std::size_t>(rows.height()) + 256);
  const auto collect = [](void* buffer, void* data, int size) {
    std::memcpy(extend(*static_cast<Buffer*>(buffer), size), data, size);
  };
  stbi_write_hdr_to_func(collect, &encoded, rows.width(), rows.height(), 3, rgb.data());
  file.write("#?RADIANCE\n" + comment_lines(rows.metadata));
  for (const ForeignBlock& line : rows.metadata.foreign) file.write(line.type + '\n');
  file.write("FORMAT=32-bit_rle_rgbe");
  file.write(as_text(encoded).substr(as_text(encoded).find(header_end)));
}

}  // namespace clview
