// Written here because stb_image reads neither run-length BMP nor true colour with a palette.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "io/color/profiles.hpp"
#include "io/formats/codec.hpp"
#include "io/pixels/fourth_channel.hpp"
#include "io/pixels/palette.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

constexpr std::size_t file_header_size = 14;
constexpr std::size_t os2_header_size = 12;
constexpr std::size_t windows_header_size = 40;

enum Compression : std::uint32_t { none = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

using Masks = std::array<std::uint32_t, 4>;
constexpr Masks bgr_masks{0xff0000, 0xff00, 0xff, 0};

struct BmpHeader {
  Bytes info;  // the versions differ in length, and a field past the end counts as zero
  Size size;
  bool top_down = false;
  int bits = 0;
  std::uint32_t compression = none;
  std::size_t pixels_at = 0;

  [[nodiscard]] std::uint32_t field(std::size_t at, std::size_t bytes = 4) const {
    return at + bytes <= info.size() ? number(info.subspan(at, bytes)) : 0;
  }
  [[nodiscard]] std::size_t stride() const { return (static_cast<std::size_t>(size.width) * bits + 31) / 32 * 4; }
  [[nodiscard]] std::size_t row_bytes() const { return (static_cast<std::size_t>(size.width) * bits + 7) / 8; }
  [[nodiscard]] int image_row(int stored_row) const { return top_down ? stored_row : size.height - 1 - stored_row; }
  [[nodiscard]] bool runs() const { return compression == rle8 || compression == rle4; }
};

BmpHeader read_bmp_header(Bytes file) {
  BmpHeader header{.info = slice(file, file_header_size, number(slice(file, file_header_size, 4))),
                   .pixels_at = number(slice(file, 10, 4))};
  if (header.info.size() < os2_header_size) fail_damaged("its header is too short");
  if (header.info.size() == os2_header_size) {
    header.size = checked_size(header.field(4, 2), header.field(6, 2));
    header.bits = static_cast<int>(header.field(10, 2));
  } else {
    const std::int64_t height = static_cast<std::int32_t>(header.field(8));
    header.size = checked_size(static_cast<std::int32_t>(header.field(4)), std::abs(height));
    header.top_down = height < 0;
    header.bits = static_cast<int>(header.field(14, 2));
    header.compression = header.field(16);
  }
  const auto bits_among = [&](std::initializer_list<int> valid) { return std::ranges::contains(valid, header.bits); };
  const bool has_masks = header.compression == bit_fields || header.compression == alpha_bit_fields;
  if (!(header.compression == none && bits_among({1, 2, 4, 8, 16, 24, 32})) && !(has_masks && bits_among({16, 32})) &&
      !(header.compression == rle8 && header.bits == 8) && !(header.compression == rle4 && header.bits == 4)) {
    fail_unsupported(fmt::format("a {}-bit BMP with compression {}", header.bits, header.compression));
  }
  if (header.pixels_at < file_header_size + header.info.size()) fail_damaged("its pixels overlap its header");
  return header;
}

Palette<Pixel8> read_palette(Bytes file, const BmpHeader& header) {
  const std::size_t start = file_header_size + header.info.size();
  const std::size_t entry_bytes = header.info.size() == os2_header_size ? 3 : 4;
  std::size_t count = std::min(std::size_t{1} << header.bits, (header.pixels_at - start) / entry_bytes);
  if (const std::size_t declared = header.field(32); declared > 0) count = std::min(count, declared);
  Palette<Pixel8> palette;
  for (Bytes entries = slice(file, start, count * entry_bytes); !entries.empty();) {
    const Bytes entry = take(entries, entry_bytes);
    palette.colours.push_back({entry[2], entry[1], entry[0], 255});
  }
  return palette;
}

Masks read_masks(Bytes file, const BmpHeader& header) {
  if (header.compression == none) return header.bits == 16 ? Masks{0x7c00, 0x3e0, 0x1f, 0} : bgr_masks;
  // They follow the first 40 bytes, whether or not the header counts them as its own.
  const bool has_alpha = header.compression == alpha_bit_fields || header.info.size() >= windows_header_size + 16;
  Masks masks{};
  for (std::size_t c = 0; c < (has_alpha ? 4 : 3); ++c) {
    masks[c] = number(slice(file, file_header_size + windows_header_size + 4 * c, 4));
    if (std::popcount(masks[c]) + std::countl_zero(masks[c]) + std::countr_zero(masks[c]) < 32) {
      fail_damaged("a colour mask has gaps");
    }
  }
  return masks;
}

void decode_runs(Bytes data, const BmpHeader& header, const Palette<Pixel8>& palette, Image& image) {
  // For the pixels that the runs jump over.
  for (std::size_t i = 0; i < header.size.pixels(); ++i) put_pixel(image, i, 0, palette[0]);
  const std::size_t padded_width = header.stride() * 8 / header.bits;
  std::size_t x = 0;
  int row = 0;
  // The indices repeat if there are fewer than `count`.
  const auto draw = [&](Bytes indices, std::size_t count) {
    if (x + count > padded_width) fail_damaged("a run is longer than its row");
    const std::size_t period = indices.size() * 8 / header.bits;
    for (std::size_t i = 0; i < count && x + i < static_cast<std::size_t>(image.width()); ++i) {
      put_pixel(image, x + i, header.image_row(row), palette[packed_sample(indices.data(), i % period, header.bits)]);
    }
    x += count;
  };
  while (row < image.height()) {
    // Some programs leave out the codes that end the last row and the picture.
    if (data.size() < 2 && row == image.height() - 1 && x >= static_cast<std::size_t>(image.width())) return;
    enum Escape { end_of_row, end_of_image, jump };
    const Bytes code = take(data, 2);
    if (code[0] > 0) {
      draw(code.last(1), code[0]);
    } else if (code[1] == end_of_row) {
      x = 0;
      ++row;
    } else if (code[1] == end_of_image) {
      return;
    } else if (code[1] == jump) {
      const Bytes step = take(data, 2);
      x += step[0];
      row += step[1];
    } else {
      draw(take(data, (std::size_t{code[1]} * header.bits + 15) / 16 * 2), code[1]);
    }
  }
}

Image read_indexed(Bytes file, Bytes data, const BmpHeader& header, Findings& findings) {
  const Palette palette = read_palette(file, header);
  Image image(header.size, {channel_count(palette.gray(), false), Depth::u8});
  if (header.runs()) decode_runs(data, header, palette, image);
  for (int row = 0; row < image.height() && !header.runs(); ++row) {
    const std::uint8_t* in = &data[row * header.stride()];
    for (int x = 0; x < image.width(); ++x)
      put_pixel(image, x, header.image_row(row), palette[packed_sample(in, x, header.bits)]);
  }
  palette.note_overrun(findings);
  return image;
}

template <class Sample>
void unpack_fields(Bytes in, std::size_t step, const Masks& masks, Sample* out) {
  const std::size_t channels = masks[3] != 0 ? 4 : 3;
  for (std::size_t c = 0; c < channels; ++c) {
    const int shift = std::countr_zero(masks[c]) % 32;
    const std::uint32_t maximum = masks[c] >> shift;
    for (std::size_t at = 0, x = 0; at < in.size(); at += step, ++x) {
      Sample& sample = out[channels * x + c];
      if (maximum == 0) {
        sample = 0;
      } else if (maximum == full_sample<Sample> && sizeof(Sample) == 1 && shift % 8 == 0 && shift < 8 * int(step)) {
        sample = in[at + shift / 8];
      } else {
        sample = rescale<Sample>(number(in.subspan(at, step)) >> shift & maximum, maximum);
      }
    }
  }
}

Image read_true_colour(Bytes file, Bytes data, const BmpHeader& header) {
  const Masks masks = read_masks(file, header);
  const bool deep = std::any_of(masks.begin(), masks.end(), [](std::uint32_t mask) { return std::popcount(mask) > 8; });
  Image image(header.size, {masks[3] != 0 ? 4 : 3, deep ? Depth::u16 : Depth::u8});
  for (int row = 0; row < image.height(); ++row) {
    const Bytes in = data.subspan(row * header.stride(), header.row_bytes());
    if (deep) {
      unpack_fields(in, header.bits / 8, masks, image.row<std::uint16_t>(header.image_row(row)));
    } else {
      unpack_fields(in, header.bits / 8, masks, image.row<std::uint8_t>(header.image_row(row)));
    }
  }
  image.tags.alpha_channel = masks[3] != 0;
  // Version 3 headers grew an alpha mask that many programs set without meaning it.
  if (header.info.size() < 108) discard_alpha_if_all_zero(image);
  return image;
}

// The file header says only where the pixels start, which is right after the masks and the palette.
Buffer with_file_header(Bytes bare) {
  Buffer file{'B', 'M'};
  extend(file, 8);
  append(file, 0xffffffff, 4);
  append(file, bare);
  const BmpHeader header = read_bmp_header(file);
  const std::size_t colours = header.field(32) > 0 ? header.field(32) : header.bits <= 8 ? 1U << header.bits : 0;
  std::size_t start = header.info.size() + colours * (header.info.size() == os2_header_size ? 3 : 4);
  // Windows puts the masks after a longer header too, though that has them already.
  const std::size_t masks = header.compression == bit_fields ? 12 : header.compression == alpha_bit_fields ? 16 : 0;
  if (header.info.size() == windows_header_size || bare.size() == start + masks + header.stride() * header.size.height)
    start += masks;
  for (std::size_t i = 0; i < 4; ++i) file[10 + i] = std::min(file_header_size + start, file.size()) >> 8 * i;
  return file;
}

}  // namespace

bool looks_like_bare_bmp(Bytes file) {
  if (file.size() < 16) return false;
  const std::size_t size = number(file.first(4));
  const Bytes planes_and_bits = file.subspan(size == os2_header_size ? 8 : 12, 4);
  return std::ranges::contains(std::array<std::size_t, 6>{12, 40, 52, 56, 108, 124}, size) &&
         number(planes_and_bits.first(2)) == 1 &&
         std::ranges::contains(std::array{1U, 2U, 4U, 8U, 16U, 24U, 32U}, number(planes_and_bits.last(2)));
}

Image read_bmp(Bytes file, Findings& findings) {
  if (!as_text(file).starts_with("BM")) {
    findings.note("it is a BMP without a file header, as from a clipboard");
    return read_bmp(with_file_header(file), findings);
  }
  const BmpHeader header = read_bmp_header(file);
  Bytes data = file;
  take(data, header.pixels_at);
  if (header.runs()) {
    require_data(header.size, 1024, file.size());  // a run holds 255 pixels, and a row's end may skip more
  } else if (data.size() < (header.size.height - 1) * header.stride() + header.row_bytes()) {
    fail_truncated();
  }
  Image image = header.bits <= 8 ? read_indexed(file, data, header, findings) : read_true_colour(file, data, header);

  constexpr std::uint32_t embedded_profile = 0x4d424544;  // "MBED"
  if (header.field(56) == embedded_profile) {
    const Bytes from_profile = file.subspan(std::min(file_header_size + header.field(112), file.size() - 1));
    adopt_icc(image.info, from_profile.first(std::min<std::size_t>(header.field(116), from_profile.size())),
              findings.notices);
  }
  findings.metadata.resolution = Resolution::from(metres_an_inch * header.field(24), metres_an_inch * header.field(28));
  if (as_text(file.first(header.pixels_at)).ends_with(screenshot_mark)) findings.add_comment(screenshot_mark);
  return image;
}

}  // namespace clview
