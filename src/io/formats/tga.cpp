// Written here because stb_image accepts a truncated TGA, and ignores one-bit alpha, unused alpha, a palette's first
// index and an origin on the right.
#include <optional>

#include "io/formats/codec.hpp"
#include "io/metadata/orientation.hpp"
#include "io/pixels/fourth_channel.hpp"
#include "io/pixels/palette.hpp"
#include "io/pixels/row_chunks.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

constexpr std::size_t header_size = 18;
constexpr std::size_t extension_size = 495;
constexpr std::string_view footer_signature{"TRUEVISION-XFILE.\0", 18};

enum Type { indexed = 1, true_colour = 2, gray = 3 };
enum Flags { run_length = 8, right_first = 16, top_first = 32 };
enum Attributes { straight_alpha = 3, premultiplied_alpha = 4 };  // the lower numbers say that it is not alpha

struct TgaHeader {
  explicit TgaHeader(Bytes bytes)
      : id_size(bytes[0]),
        has_palette(bytes[1] == 1),
        type(bytes[2] & ~run_length),
        runs((bytes[2] & run_length) != 0),
        palette_first(number(bytes.subspan(3, 2))),
        palette_size(has_palette ? number(bytes.subspan(5, 2)) : 0),
        palette_bits(bytes[7]),
        width(number(bytes.subspan(12, 2))),
        height(number(bytes.subspan(14, 2))),
        bits(bytes[16]),
        descriptor(bytes[17]) {}

  std::size_t id_size;
  bool has_palette;
  int type;
  bool runs;
  std::size_t palette_first, palette_size;
  int palette_bits;
  std::uint32_t width, height;
  int bits;
  int descriptor;

  [[nodiscard]] int colour_bits() const { return type == indexed ? palette_bits : bits; }
};

bool is_colour_size(int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

Pixel8 colour(Bytes stored) {
  if (stored.size() > 2) return {stored[2], stored[1], stored[0], stored.size() == 4 ? stored[3] : std::uint8_t{255}};
  const std::uint32_t word = number(stored);
  const auto field = [=](int shift, std::uint32_t mask) { return rescale<std::uint8_t>(word >> shift & mask, mask); };
  return {field(10, 31), field(5, 31), field(0, 31), field(15, 1)};
}

// Runs may cross from one row into the next.
template <class Decode>
void decode_pixels(Bytes data, const TgaHeader& header, Decode decode, Image& image) {
  const std::size_t step = (header.bits + 7) / 8;
  const int channels = image.format().channels;
  auto* out = image.row<std::uint8_t>(0);
  for (std::size_t left = image.size().pixels(); left > 0;) {
    const int packet = header.runs ? take(data, 1)[0] : 0;
    const std::size_t count = header.runs ? (packet & 127) + 1 : left;
    if (count > left) fail_damaged("a run goes past the last pixel");
    if (packet >= 128) {
      const Pixel8 pixel = decode(take(data, step));
      for (std::size_t i = 0; i < count; ++i) out = store_rgba(pixel, channels, out);
    } else {
      const Bytes stored = take(data, count * step);
      for (std::size_t i = 0; i < count; ++i) out = store_rgba(decode(stored.subspan(i * step, step)), channels, out);
    }
    left -= count;
  }
}

// What the extension area, which is optional, says about the alpha bits.
std::optional<int> attributes_type(Bytes file) {
  const std::size_t footer_size = 8 + footer_signature.size();
  if (file.size() < footer_size || !as_text(file).ends_with(footer_signature)) return std::nullopt;
  const std::size_t at = number(file.last(footer_size).first(4));
  if (at == 0 || at + extension_size > file.size()) return std::nullopt;
  return file[at + extension_size - 1];
}

void settle_alpha(Bytes file, const TgaHeader& header, Image& image) {
  const int colour_bits = header.colour_bits();
  const bool one_bit = header.type != gray && colour_bits < 32;
  const bool declared = (header.descriptor & 15) != 0;
  const std::optional<int> attributes = attributes_type(file);
  image.tags.alpha_channel = true;
  if (colour_bits == 15 ||
      (attributes ? *attributes < straight_alpha : !declared && (one_bit || header.type != indexed))) {
    discard_alpha(image);
  } else if (!attributes) {
    discard_alpha_if_all_zero(image);
  } else if (*attributes == premultiplied_alpha) {
    unpremultiply(image);
  }
}

}  // namespace

bool looks_like_tga(Bytes file) {
  if (file.size() < header_size || file[1] > 1) return false;
  const TgaHeader header(file);
  if (header.has_palette && !is_colour_size(header.palette_bits)) return false;
  if (header.width == 0 || header.height == 0 || header.descriptor >= 2 * top_first) return false;
  if (header.type == true_colour) return is_colour_size(header.bits);
  return (header.type == gray || (header.type == indexed && header.has_palette)) &&
         (header.bits == 8 || header.bits == 16);
}

Image read_tga(Bytes file, Notices& /*notices*/) {
  Bytes data = file;
  const TgaHeader header(take(data, header_size));
  const Size size = checked_size(header.width, header.height);
  take(data, header.id_size);
  Palette<Pixel8> palette;
  while (palette.colours.size() < header.palette_size) {
    palette.colours.push_back(colour(take(data, (header.palette_bits + 7) / 8)));
  }
  require_data(size, header.runs ? 64 : 1, data.size());

  const bool is_gray = header.type == gray || (header.type == indexed && palette.gray());
  const bool spare_bits = header.colour_bits() != 8 && header.colour_bits() != 24;
  Image image(size, {channel_count(is_gray, spare_bits), Depth::u8});
  if (header.type == indexed) {
    decode_pixels(
        data, header, [&](Bytes stored) { return palette[number(stored) - header.palette_first]; }, image);
  } else if (header.type == gray) {
    const auto level = [](Bytes s) { return Pixel8{s[0], s[0], s[0], s.size() == 2 ? s[1] : std::uint8_t{255}}; };
    decode_pixels(data, header, level, image);
  } else {
    decode_pixels(
        data, header, [](Bytes stored) { return colour(stored); }, image);
  }
  if (spare_bits) settle_alpha(file, header, image);
  constexpr std::array orientation_by_origin{4, 3, 1, 2};
  return turn_upright(std::move(image), orientation_by_origin[header.descriptor / right_first]);
}

void write_tga(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  Buffer header{0, 0, static_cast<std::uint8_t>(rows.format.gray() ? gray : true_colour)};
  extend(header, 9);  // no palette, and no offset
  append(header, rows.width(), 2);
  append(header, rows.height(), 2);
  header.push_back(8 * rows.format.channels);
  header.push_back(top_first | (rows.format.has_alpha() ? 8 : 0));
  file.write(as_text(header));
  write_rows(rows, file, [&](int y, Buffer& chunk) { rows.pack_bgr(y, extend(chunk, rows.row_bytes())); });
  if (!rows.format.has_alpha()) return;

  // The extension area says that the alpha is meant, even if it is all zero.
  Buffer ending;
  append(ending, extension_size, 2);
  ending.resize(extension_size - 1);
  ending.push_back(straight_alpha);
  append(ending, header_size + rows.row_bytes() * rows.height(), 4);
  append(ending, 0, 4);
  file.write(as_text(ending));
  file.write(footer_signature);
}

}  // namespace clview
