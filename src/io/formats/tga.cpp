// stb_image decodes the pixels. It would ignore one-bit alpha, unused alpha, a palette's first index and an origin on
// the right, so it gets the pixels under a plainer header, and what they mean is settled here.
#include <memory>
#include <optional>

#include "io/formats/codec.hpp"
#include "io/formats/stb_source.hpp"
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

// For grey or true colour, top row first.
Buffer plain_header(Size size, int channels, bool runs = false) {
  Buffer header{0, 0,
                static_cast<std::uint8_t>((channels < 3 ? int{gray} : int{true_colour}) | (runs ? run_length : 0))};
  extend(header, 9);  // no palette, and no offset
  append(header, size.width, 2);
  append(header, size.height, 2);
  header.push_back(8 * channels);
  header.push_back(top_first | (channels % 2 == 0 ? 8 : 0));
  return header;
}

bool is_colour_size(int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

Pixel8 colour(Bytes stored) {
  if (stored.size() > 2) return {stored[2], stored[1], stored[0], stored.size() == 4 ? stored[3] : std::uint8_t{255}};
  const std::uint32_t word = number(stored);
  const auto field = [=](int shift, std::uint32_t mask) { return rescale<std::uint8_t>(word >> shift & mask, mask); };
  return {field(10, 31), field(5, 31), field(0, 31), field(15, 1)};
}

// In the order in which they are stored. Indices and 16-bit colours come as bytes.
Image decode_pixels(Bytes data, const TgaHeader& header, Size size) {
  const int channels = (header.bits + 7) / 8;
  Buffer plain = plain_header(size, channels, header.runs);
  append(plain, data);
  StbSource source{plain};
  Size decoded;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_callbacks(&StbSource::callbacks, &source, &decoded.width, &decoded.height, nullptr, channels),
      stbi_image_free);
  if (source.overrun) fail_truncated();
  if (!pixels) throw std::bad_alloc();
  Image image(size, {channels, Depth::u8});
  std::copy_n(pixels.get(), image.bytes().size(), image.row<std::uint8_t>(0));
  return image;
}

Palette<Pixel8> every_16_bit_colour() {
  Palette<Pixel8> palette;
  for (std::uint32_t word = 0; word < 1 << 16; ++word)
    palette.colours.push_back(
        colour(std::array{static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(word >> 8)}));
  return palette;
}

// It is optional, and empty if there is none.
Bytes extension_area(Bytes file) {
  const std::size_t footer_size = 8 + footer_signature.size();
  if (file.size() < footer_size || !as_text(file).ends_with(footer_signature)) return {};
  const std::size_t at = number(file.last(footer_size).first(4));
  return at == 0 || at + extension_size > file.size() ? Bytes() : file.subspan(at, extension_size);
}

void read_author_and_comments(Bytes extension, Findings& findings) {
  if (extension.empty()) return;
  findings.add_comment(trim(as_text(extension.subspan(2, 41))));
  for (std::size_t line = 0; line < 4; ++line)
    findings.add_comment(trim(as_text(extension.subspan(43 + 81 * line, 81))));
}

void settle_alpha(Bytes extension, const TgaHeader& header, Image& image) {
  const int colour_bits = header.colour_bits();
  const bool one_bit = header.type != gray && colour_bits < 32;
  const bool declared = (header.descriptor & 15) != 0;
  const std::optional<int> attributes = extension.empty() ? std::nullopt : std::optional<int>(extension.back());
  if (!image.format().has_alpha()) return;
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

Image read_tga(Bytes file, Findings& findings) {
  Bytes data = file;
  const TgaHeader header(take(data, header_size));
  const Size size = checked_size(header.width, header.height);
  findings.add_comment(as_text(take(data, header.id_size)));
  Palette<Pixel8> palette;
  while (palette.colours.size() < header.palette_size) {
    palette.colours.push_back(colour(take(data, (header.palette_bits + 7) / 8)));
  }
  require_data(size, header.runs ? 64 : 1, data.size());

  Image image = decode_pixels(data, header, size);
  if (header.type == indexed) image = look_up(image, palette, findings, header.palette_first);
  if (header.type == true_colour && header.bits <= 16) image = look_up(image, every_16_bit_colour(), findings);
  settle_alpha(extension_area(file), header, image);
  read_author_and_comments(extension_area(file), findings);
  constexpr std::array orientation_by_origin{4, 3, 1, 2};
  findings.exif.orientation = orientation_by_origin[header.descriptor / right_first];
  return image;
}

void write_tga(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  Buffer header = plain_header(rows.image.size(), rows.format.channels);
  if (!rows.metadata.texts.empty()) append(header, bytes_of(rows.metadata.texts.front().as_comment()));
  header[0] = header.size() - header_size;
  file.write(as_text(header));
  write_rows(rows, file, [&](int y, Buffer& chunk) { rows.pack_bgr(y, extend(chunk, rows.row_bytes())); });
  if (!rows.format.has_alpha()) return;

  // The extension area says that the alpha is meant, even if it is all zero.
  Buffer ending;
  append(ending, extension_size, 2);
  ending.resize(extension_size - 1);
  ending.push_back(straight_alpha);
  append(ending, header.size() + rows.row_bytes() * rows.height(), 4);
  append(ending, 0, 4);
  file.write(as_text(ending));
  file.write(footer_signature);
}

}  // namespace clview
