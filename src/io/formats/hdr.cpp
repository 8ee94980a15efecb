#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "io/formats/codec.hpp"

namespace clview {
namespace {

// stb_image takes the end of a file for zeros, and may then loop for ever. This source notices the end, and supplies
// line feeds, on which every one of its loops advances.
struct Source {
  Bytes left;
  const char* read_ahead = nullptr;  // stb's own buffer, the first that it asks to have filled
  bool overrun = false;

  static int read(void* self, char* out, int wanted) {
    Source& source = *static_cast<Source*>(self);
    if (source.read_ahead == nullptr) source.read_ahead = out;
    const int count = static_cast<int>(std::min<std::size_t>(wanted, source.left.size()));
    std::copy_n(take(source.left, count).data(), count, out);
    if (count == wanted || (count > 0 && out == source.read_ahead)) return count;
    source.overrun = true;
    std::fill(out + count, out + wanted, '\n');
    return wanted;
  }
};

constexpr stbi_io_callbacks callbacks{.read = Source::read, .skip = [](void*, int) {}, .eof = [](void*) { return 0; }};

}  // namespace

Image read_hdr(Bytes file, Notices& /*notices*/) {
  int width = 0;
  int height = 0;
  Source header{file};
  const bool understood = stbi_info_from_callbacks(&callbacks, &header, &width, &height, nullptr) != 0;
  if (header.overrun) fail_truncated();
  if (!understood) fail_unsupported("a Radiance file in XYZ colours, or with rows in an unusual order,");
  const Size size = checked_size(width, height);
  require_data(size, 16, file.size());  // two bytes for each of four channels hold 127 pixels

  Source source{file};
  const std::unique_ptr<float, decltype(&stbi_image_free)> rgb(
      stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, nullptr, 3), stbi_image_free);
  if (source.overrun) fail_truncated();
  if (!rgb) {
    const std::string_view reason = stbi_failure_reason();
    if (reason == "outofmem" || reason == "too large")
      throw Error("{}x{} is too large for the Radiance reader", width, height);
    fail_damaged("a row's runs do not add up");
  }
  Image image(ImageInfo{size, {3, Depth::f32}, ColorSpace::linear});
  std::copy_n(rgb.get(), 3 * size.pixels(), image.row<float>(0));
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
  file.write(as_text(encoded));
}

}  // namespace clview
