// Written here because the PNG libraries inflate with zlib and undo the row filters a byte at a time, which takes
// several times as long as filtering the picture.
#include <isa-l/crc.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/formats/codec.hpp"
#include "io/formats/png/inflater.hpp"
#include "io/formats/png/png_filters.hpp"
#include "io/metadata/orientation.hpp"
#include "io/pixels/palette.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

constexpr double deflate_best_ratio = 1032;
constexpr std::size_t largest_profile = 16 << 20;

std::uint32_t number_at(Bytes bytes, std::size_t at, std::size_t size = 4) {
  return number(slice(bytes, at, size), std::endian::big);
}

struct Chunks {
  std::vector<Bytes> pixel_data;
  std::map<std::string_view, Bytes> others;  // the first of each type

  // Empty if there is none.
  Bytes operator[](std::string_view type) const { return others.contains(type) ? others.at(type) : Bytes(); }
};

Chunks read_chunks(Bytes file) {
  if (as_text(take(file, 8)) != "\x89PNG\r\n\x1a\n") fail_damaged("its line ends were changed, as if it were text");
  Chunks chunks;
  for (std::string_view type; type != "IEND";) {
    const std::size_t size = number_at(file, 0);
    const Bytes chunk = take(file, 12 + size);
    if (crc32_gzip_refl(0, &chunk[4], 4 + size) != number_at(chunk, 8 + size)) fail_damaged("a checksum is wrong");
    type = as_text(chunk.subspan(4, 4));
    if (type == "IDAT") {
      chunks.pixel_data.push_back(chunk.subspan(8, size));
    } else if (type[0] >= 'a' || type == "IHDR" || type == "PLTE" || type == "IEND") {
      chunks.others.emplace(type, chunk.subspan(8, size));
    } else {  // a capital says that the picture cannot be read without it
      fail_unsupported(type == "CgBI" ? "Apple's variant of PNG" : "a PNG with an unknown critical chunk");
    }
  }
  return chunks;
}

struct Header {
  Size size;
  int bits = 0;
  int channels = 0;
  bool indexed = false;
  bool interlaced = false;
};

Header read_header(Bytes data) {
  if (data.size() != 13) fail_damaged("it has no header");
  constexpr std::array channels_by_type{1, 0, 3, 1, 2, 0, 4};
  const std::uint8_t bits = data[8];
  const std::uint8_t type = data[9];
  const Header header{.size = checked_size(number_at(data, 0), number_at(data, 4)),
                      .bits = bits,
                      .channels = type < channels_by_type.size() ? channels_by_type[type] : 0,
                      .indexed = type == 3,
                      .interlaced = data[12] == 1};
  if (header.channels == 0 || !std::has_single_bit(bits) || bits > (header.indexed ? 8 : 16) ||
      (bits < 8 && header.channels > 1) || data[10] != 0 || data[11] != 0 || data[12] > 1) {
    fail_damaged("its header makes no sense");
  }
  return header;
}

// Grey of under 8 bits is looked up like an index.
Palette<Pixel8> read_palette(const Header& header, const Chunks& chunks) {
  Palette<Pixel8> palette;
  const Bytes transparency = chunks["tRNS"];
  if (header.indexed) {
    for (Bytes entries = chunks["PLTE"]; entries.size() >= 3;) {
      const Bytes rgb = take(entries, 3);
      const std::size_t index = palette.colours.size();
      palette.colours.push_back(
          {rgb[0], rgb[1], rgb[2], index < transparency.size() ? transparency[index] : std::uint8_t{255}});
    }
  } else if (header.bits < 8) {
    const std::uint32_t maximum = (1U << header.bits) - 1;
    for (std::uint32_t value = 0; value <= maximum; ++value) {
      const auto level = rescale<std::uint8_t>(value, maximum);
      const bool hidden = transparency.size() == 2 && (number_at(transparency, 0, 2) & maximum) == value;
      palette.colours.push_back({level, level, level, static_cast<std::uint8_t>(hidden ? 0 : 255)});
    }
  }
  return palette;
}

// The pixels that are stored together: all of them, or one of Adam7's seven grids.
struct Pass {
  int left, top, step_x, step_y;
};
constexpr std::array whole{Pass{0, 0, 1, 1}};
constexpr std::array adam7{Pass{0, 0, 8, 8}, Pass{4, 0, 8, 8}, Pass{0, 4, 4, 8}, Pass{2, 0, 4, 4},
                           Pass{0, 2, 2, 4}, Pass{1, 0, 2, 2}, Pass{0, 1, 1, 2}};

// expand(row, count, out) turns a stored row into the image's pixels.
template <class Expand>
void read_pixels(const Header& header, const Chunks& chunks, Expand expand, Image& image) {
  const std::size_t pixel_bytes = image.format().pixel_bytes();
  Inflater inflater(chunks.pixel_data);
  const int pixel_bits = header.bits * header.channels;
  for (const Pass& pass : header.interlaced ? std::span<const Pass>(adam7) : whole) {
    if (pass.left >= image.width()) continue;
    const std::size_t count = (image.width() - pass.left + pass.step_x - 1) / pass.step_x;
    PngRow differences((count * pixel_bits + 7) / 8);
    PngRow row = differences;
    PngRow above = differences;
    Buffer sparse(pass.step_x > 1 ? count * pixel_bytes : 0);
    for (int y = pass.top; y < image.height(); y += pass.step_y) {
      std::uint8_t filter = 0;
      inflater.read({&filter, 1});
      inflater.read({differences.data(), differences.size()});
      unfilter_row(RowFilter{filter}, differences, above, (pixel_bits + 7) / 8, row);
      auto* out = image.row<std::uint8_t>(y);
      expand(row, count, sparse.empty() ? out : sparse.data());
      for (std::size_t i = 0; i < sparse.size(); i += pixel_bytes)
        std::copy_n(&sparse[i], pixel_bytes, out + pass.left * pixel_bytes + i * pass.step_x);
      std::swap(row, above);
    }
  }
  while (!inflater.next().empty()) continue;  // to the checksum
}

Image read_samples(const Header& header, const Chunks& chunks) {
  const PixelFormat stored{header.channels, header.bits == 16 ? Depth::u16 : Depth::u8};
  // One colour may be named as transparent, in 16-bit samples at either depth.
  const Bytes key = chunks["tRNS"];
  const bool keyed = !stored.has_alpha() && std::ssize(key) == std::ptrdiff_t{2} * header.channels;
  Image image(header.size, {header.channels + (keyed ? 1 : 0), stored.depth});
  const auto expand = [&](const PngRow& row, std::size_t count, std::uint8_t* out) {
    copy_channels(reinterpret_cast<const std::byte*>(row.data()), stored, count, reinterpret_cast<std::byte*>(out),
                  image.format().channels);
    reorder_bytes({out, count * image.format().pixel_bytes()}, stored.sample_bytes(), std::endian::big);
  };
  read_pixels(header, chunks, expand, image);
  if (!keyed) return image;

  with_sample_type(stored.depth, [&]<class Sample>(Sample) {
    std::vector<Sample> hidden;
    for (std::size_t at = 0; at < key.size(); at += 2) hidden.push_back(static_cast<Sample>(number_at(key, at, 2)));
    const std::span<Sample> samples = image.samples<Sample>();
    for (std::size_t i = 0; i < samples.size(); i += hidden.size() + 1) {
      if (std::equal(hidden.begin(), hidden.end(), &samples[i])) samples[i + hidden.size()] = 0;
    }
  });
  return image;
}

Image read_indexed(const Header& header, const Chunks& chunks) {
  const Palette palette = read_palette(header, chunks);
  // A palette's profile is an RGB one, which a grey output could not keep.
  const bool gray = palette.gray() && (!header.indexed || chunks["iCCP"].empty());
  const int channels = channel_count(gray, palette.has_alpha());
  Image image(header.size, {channels, Depth::u8});
  const auto look_up = [&](const PngRow& row, std::size_t count, std::uint8_t* out) {
    for (std::size_t x = 0; x < count; ++x)
      out = store_rgba(palette[packed_sample(row.data(), x, header.bits)], channels, out);
  };
  read_pixels(header, chunks, look_up, image);
  return image;
}

FileTags read_tags(const Chunks& chunks) {
  constexpr double unit = 100'000;
  FileTags tags;
  if (const Bytes gamma = chunks["gAMA"]; gamma.size() == 4) tags.png_gamma = number_at(gamma, 0) / unit;
  if (const Bytes intent = chunks["sRGB"]; intent.size() == 1) tags.png_srgb_intent = intent[0];
  if (const Bytes points = chunks["cHRM"]; points.size() == 32) {
    auto& values = tags.png_chromaticities.emplace();
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = number_at(points, 4 * i) / unit;
  }
  if (Bytes profile = chunks["iCCP"]; !profile.empty()) {
    take(profile, as_text(profile).find('\0') + 2);  // its name, and the method
    Inflater inflater({profile});
    for (Bytes part = inflater.next(); !part.empty(); part = inflater.next()) {
      std::copy(part.begin(), part.end(), extend(tags.icc_profile, part.size()));
      if (tags.icc_profile.size() > largest_profile) fail_damaged("its ICC profile is far too large");
    }
  }
  return tags;
}

}  // namespace

Image read_png(Bytes file, Notices& notices) {
  const Chunks chunks = read_chunks(file);
  const Header header = read_header(chunks["IHDR"]);
  require_data(header.size, deflate_best_ratio * 8 / (header.bits * header.channels), file.size());
  Image image = header.indexed || header.bits < 8 ? read_indexed(header, chunks) : read_samples(header, chunks);
  image.tags = read_tags(chunks);
  image.tags.alpha_channel = header.channels % 2 == 0;
  if (const Bytes animation = chunks["acTL"]; animation.size() == 8)
    note_first_of(number_at(animation, 0), "frames", notices);
  return turn_upright(std::move(image), exif_orientation(chunks["eXIf"]));
}

}  // namespace clview
