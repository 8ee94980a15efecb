#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/color/profiles.hpp"
#include "io/color/to_srgb.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/tiff/tiff_handle.hpp"
#include "io/pixels/fourth_channel.hpp"
#include "io/pixels/palette.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

constexpr int photometric_linear_raw = 34892;

// How the samples of the first page are stored.
struct Page {
  Size size;
  int bits = 0;
  int samples = 0;
  int sample_format = 0;
  int photometric = 0;
  int compression = 0;
  bool planar = false;
  bool alpha_is_a_guess = false;
  int alpha_kind = EXTRASAMPLE_UNSPECIFIED;  // of the first sample after the colours

  [[nodiscard]] bool cmyk() const { return photometric == PHOTOMETRIC_SEPARATED; }
  [[nodiscard]] bool lab() const { return photometric >= PHOTOMETRIC_CIELAB && photometric <= PHOTOMETRIC_ITULAB; }
  [[nodiscard]] bool needs_conversion() const { return photometric > PHOTOMETRIC_PALETTE && !cmyk() && !lab(); }
  [[nodiscard]] int colours() const {
    if (needs_conversion()) return std::clamp(samples, 1, 3);
    return cmyk() ? 4 : photometric == PHOTOMETRIC_RGB || (lab() && samples >= 3) ? 3 : 1;
  }
  [[nodiscard]] bool has_alpha() const { return alpha_kind != EXTRASAMPLE_UNSPECIFIED; }
  [[nodiscard]] int channels() const { return colours() + (has_alpha() ? 1 : 0); }
  [[nodiscard]] bool floats() const { return sample_format == SAMPLEFORMAT_IEEEFP; }
  [[nodiscard]] bool is_signed() const { return sample_format == SAMPLEFORMAT_INT && !lab(); }
  // Whole numbers that are measurements, and not shares of a full scale.
  [[nodiscard]] bool counts() const { return !floats() && (is_signed() || bits > 16); }
};

// Most camera RAW files are TIFFs whose first page is a small preview.
bool is_camera_raw(const TiffHandle& tiff) {
  const int photometric = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  std::uint16_t count = 0;
  void* values = nullptr;
  const bool preview_first = (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0 &&
                             TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &count, &values) == 1;
  return photometric == PHOTOMETRIC_CFA || photometric == photometric_linear_raw ||
         tiff.field<std::uint8_t*>(TIFFTAG_DNGVERSION) != nullptr ||
         (preview_first && tiff.field<char*>(TIFFTAG_MAKE) != nullptr);
}

Page describe_page(const TiffHandle& tiff, Bytes file) {
  Page page{.size = checked_size(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                 tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
            .bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE),
            .samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
            .sample_format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT),
            .photometric = PHOTOMETRIC_MINISBLACK,
            .compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION),
            .planar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
  if (std::uint16_t given = 0; TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &given) == 1) page.photometric = given;
  if (TIFFIsCODECConfigured(page.compression) == 0)
    fail_unsupported(fmt::format("TIFF compression {}", page.compression));
  if (page.compression == COMPRESSION_JPEG && page.photometric == PHOTOMETRIC_YCBCR && !page.planar) {
    TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    page.photometric = PHOTOMETRIC_RGB;
  }
  std::uint16_t extras = 0;
  std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  if (!page.needs_conversion() && extras > 0 && page.samples - extras == page.colours()) page.alpha_kind = kinds[0];
  // Many programs write alpha and do not say so. libtiff then reports the same as for a channel that is not alpha.
  if (bool damaged = false; !page.needs_conversion() && page.samples == page.colours() + 1 &&
                            !read_directories(file, damaged).main.contains(TIFFTAG_EXTRASAMPLES)) {
    page.alpha_kind = EXTRASAMPLE_UNASSALPHA;
    page.alpha_is_a_guess = true;
  }
  if (page.samples < page.colours() || page.bits < 1) fail_damaged("its pixels have too few samples");

  // The other schemes can hold a plain page of any size in a few bytes.
  constexpr std::array bounded{COMPRESSION_NONE, COMPRESSION_PACKBITS, COMPRESSION_LZW,
                               COMPRESSION_JPEG, COMPRESSION_DEFLATE,  COMPRESSION_ADOBE_DEFLATE};
  if (std::ranges::contains(bounded, page.compression)) {
    require_data(page.size, (page.compression == COMPRESSION_NONE ? 8.0 : 8.0 * 4096) / page.bits, file.size());
  }
  return page;
}

template <class Value>
Value load(const std::uint8_t* row, std::size_t index) {
  Value value{};
  std::memcpy(&value, row + index * sizeof(Value), sizeof(Value));
  return value;
}

float from_half(std::uint16_t half) {
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  float magnitude = std::ldexp(static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? std::numeric_limits<float>::infinity() : std::nanf("");
  return half >> 15 != 0 ? -magnitude : magnitude;
}

// Calls store(x, y, channel, row, index) for each wanted sample, where index counts the samples of that stored row.
template <class Store>
void for_each_sample(const TiffHandle& tiff, const Page& page, Store store) {
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const std::uint32_t strip_rows =
      std::min<std::uint32_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), page.size.height);
  const Size block =
      tiled ? checked_size(tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH), tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH))
            : checked_size(page.size.width, strip_rows);
  const std::size_t step = page.planar ? 1 : page.samples;
  const auto stride = static_cast<tmsize_t>((block.width * step * page.bits + 7) / 8);
  const Pages pages = allocate_pages(stride * block.height);
  auto* const data = reinterpret_cast<std::uint8_t*>(pages.get());

  const auto read_block = [&](int left, int top, int plane) {
    const int rows = std::min(block.height, page.size.height - top);
    const int columns = std::min(block.width, page.size.width - left);
    TIFF* file = tiff.get();
    const tmsize_t size =
        tiled ? TIFFReadEncodedTile(file, TIFFComputeTile(file, left, top, 0, plane), data, stride * block.height)
              : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, top, plane), data, stride * rows);
    tiff.check(size >= stride * rows);
    for (int y = 0; y < rows; ++y) {
      for (int c = 0; c < (page.planar ? 1 : page.channels()); ++c) {
        for (int x = 0; x < columns; ++x) store(left + x, top + y, plane + c, data + y * stride, x * step + c);
      }
    }
  };
  for (int plane = 0; plane < (page.planar ? page.channels() : 1); ++plane) {
    for (int top = 0; top < page.size.height; top += block.height) {
      for (int left = 0; left < page.size.width; left += block.width) read_block(left, top, plane);
    }
  }
}

// Grey, RGB or CMYK, with decode(row, index) giving a sample on the image's scale.
template <class Decode>
Image read_direct(const TiffHandle& tiff, const Page& page, Depth depth, Decode decode) {
  using Sample = decltype(decode(nullptr, 0));
  Image image(page.size, {page.channels(), depth});
  const std::span<Sample> samples = image.samples<Sample>();
  const std::size_t width = page.size.width;
  const std::size_t channels = page.channels();
  for_each_sample(tiff, page, [=](int x, int y, int channel, const std::uint8_t* row, std::size_t index) {
    samples[(y * width + x) * channels + channel] = decode(row, index);
  });
  if (page.photometric == PHOTOMETRIC_MINISWHITE && !page.counts()) {
    for (std::size_t i = 0; i < samples.size(); i += channels) samples[i] = full_sample<Sample> - samples[i];
  }
  return image;
}

template <class Sample>
Image read_levels(const TiffHandle& tiff, const Page& page, Depth depth) {
  if (page.bits == 8 * sizeof(Sample))
    return read_direct(tiff, page, depth, [](const std::uint8_t* row, std::size_t i) { return load<Sample>(row, i); });
  return read_direct(tiff, page, depth, [bits = page.bits](const std::uint8_t* row, std::size_t i) {
    return rescale<Sample>(packed_sample(row, i, bits), (1U << bits) - 1);
  });
}

// They keep their values, as floats. Only alpha has a full scale.
Image read_counts(const TiffHandle& tiff, const Page& page, Findings& findings) {
  bool rounded = false;
  Image image =
      read_direct(tiff, page, Depth::f32,
                  [&, bits = page.bits, is_signed = page.is_signed()](const std::uint8_t* row, std::size_t i) {
                    const std::uint64_t word = bits == 64   ? load<std::uint64_t>(row, i)
                                               : bits == 32 ? load<std::uint32_t>(row, i)
                                               : bits == 16 ? load<std::uint16_t>(row, i)
                                                            : packed_sample(row, i, bits);
                    const double value =
                        is_signed ? static_cast<double>(static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits))
                                  : static_cast<double>(word);
                    rounded = rounded || static_cast<float>(value) != value;
                    return static_cast<float>(value);
                  });
  if (rounded) findings.note("some of its values have more digits than a float holds, and are rounded");
  const std::span<float> samples = image.samples<float>();
  const float full = std::ldexp(1.0F, page.bits - (page.is_signed() ? 1 : 0)) - 1;
  for (std::size_t i = page.colours(); page.has_alpha() && i < samples.size(); i += page.channels()) samples[i] /= full;
  return image;
}

Image read_floats(const TiffHandle& tiff, const Page& page) {
  return read_direct(tiff, page, Depth::f32, [bits = page.bits](const std::uint8_t* row, std::size_t i) {
    if (bits == 16) return from_half(load<std::uint16_t>(row, i));
    return bits == 32 ? load<float>(row, i) : static_cast<float>(load<double>(row, i));
  });
}

// A palette has 16 bits a sample, but nearly always holds 8-bit colours, moved up or, from old programs, not.
Image read_indexed(const TiffHandle& tiff, const Page& page) {
  std::array<std::uint16_t*, 3> maps{};
  tiff.check(TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, maps.data(), &maps[1], &maps[2]) == 1);
  const std::size_t count = std::size_t{1} << page.bits;
  const auto all = [&](auto test) {
    return std::all_of(maps.begin(), maps.end(), [&](auto* map) { return std::all_of(map, map + count, test); });
  };
  const bool low_byte = all([](int value) { return value < 256; });
  const bool high_byte = all([](int value) { return value % 257 == 0 || value % 256 == 0; });
  const auto level = [=](int value) {
    return low_byte ? value / 255.0 : high_byte ? (value >> 8) / 255.0 : value / 65535.0;
  };
  Palette<Rgba> palette;
  for (std::size_t i = 0; i < count; ++i)
    palette.colours.push_back({level(maps[0][i]), level(maps[1][i]), level(maps[2][i]), 1});

  const PixelFormat format{channel_count(palette.gray(), page.has_alpha()),
                           low_byte || high_byte ? Depth::u8 : Depth::u16};
  Image image(page.size, format);
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    for_each_sample(tiff, page, [&](int x, int y, int channel, const std::uint8_t* row, std::size_t i) {
      const std::uint32_t value = page.bits == 16 ? load<std::uint16_t>(row, i) : packed_sample(row, i, page.bits);
      Sample* pixel = image.row<Sample>(y) + std::ptrdiff_t{x} * format.channels;
      if (channel == 1) pixel[format.colours()] = to_sample<Sample>(value / static_cast<double>(count - 1));
      for (int c = 0; c < format.colours() && channel == 0; ++c)
        pixel[c] = to_sample<Sample>(palette.colours[value][c]);
    });
  });
  return image;
}

// YCbCr and the rest go through libtiff's own conversion to 8-bit RGB.
Image read_converted(const TiffHandle& tiff, const Page& page) {
  const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
  std::array<char, 1024> reason{};
  if (TIFFRGBAImageOK(tiff.get(), reason.data()) == 0) {
    fail_unsupported(fmt::format("a {}-bit TIFF in colour space {}", page.bits, page.photometric));
  }
  Image image(page.size, rgba(Depth::u8));
  // Asking for the file's own orientation leaves the rows as they are stored.
  tiff.check(TIFFReadRGBAImageOriented(tiff.get(), page.size.width, page.size.height, image.row<std::uint32_t>(0),
                                       orientation, 1) == 1);
  reorder_bytes({image.row<std::uint8_t>(0), image.bytes().size()}, 4, std::endian::little);
  return image;
}

Image read_samples(const TiffHandle& tiff, const Page& page, Findings& findings) {
  const bool indexed = page.photometric == PHOTOMETRIC_PALETTE;
  const bool whole_words = page.bits == 16 || page.bits == 32 || page.bits == 64;
  const char* type = page.floats()                            ? "float"
                     : page.is_signed()                       ? "signed"
                     : page.sample_format > SAMPLEFORMAT_VOID ? "complex"
                                                              : "unsigned";
  const bool readable = page.floats()   ? whole_words && !indexed
                        : page.counts() ? (whole_words || page.bits < 16) && !indexed && !page.cmyk() && !page.lab()
                                        : true;
  if (!readable || page.sample_format > SAMPLEFORMAT_VOID)
    fail_unsupported(fmt::format("a TIFF of {}-bit {} samples of this kind", page.bits, type));
  if (page.floats() ? page.bits != 32 : page.counts() || (page.bits > 8 && page.bits < 16)) {
    findings.metadata.unkept.push_back(fmt::format("{}-bit {} samples", page.bits, type));
  }
  if (page.floats()) return read_floats(tiff, page);
  if (page.counts()) return read_counts(tiff, page, findings);
  if (indexed) return read_indexed(tiff, page);
  return page.bits > 8 ? read_levels<std::uint16_t>(tiff, page, Depth::u16)
                       : read_levels<std::uint8_t>(tiff, page, Depth::u8);
}

Image in_its_colours(Image stored, const TiffHandle& tiff, const Page& page, Findings& findings) {
  std::uint32_t icc_size = 0;
  const std::uint8_t* icc = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &icc_size, &icc);
  if (!page.cmyk() && !page.lab()) {
    adopt_icc(stored.info, {icc, icc_size}, findings.notices);
    return stored;
  }
  findings.note_conversion_from(page.cmyk() ? "CMYK" : "Lab");
  if (page.cmyk()) return cmyk_to_srgb(stored, false, {icc, icc_size}, findings.notices);
  return lab_to_srgb(stored, static_cast<LabEncoding>(page.photometric - PHOTOMETRIC_CIELAB));
}

}  // namespace

Image read_tiff(Bytes file, Findings& findings) {
  TiffHandle tiff(file);
  if (is_camera_raw(tiff)) fail_unsupported("camera RAW");
  const Page page = describe_page(tiff, file);
  tiff.forget_problems();

  Image image = page.needs_conversion() ? read_converted(tiff, page) : read_samples(tiff, page, findings);
  image.tags.alpha_channel = page.has_alpha();
  if (page.alpha_kind == EXTRASAMPLE_ASSOCALPHA) unpremultiply(image);
  image = in_its_colours(std::move(image), tiff, page, findings);
  if (!page.has_alpha()) discard_alpha(image);
  if (page.alpha_is_a_guess) discard_alpha_if_all_zero(image);
  if (page.samples > page.channels()) {
    findings.metadata.unkept.push_back(fmt::format("all {} channels", page.samples));
    findings.note(fmt::format("only the first {} of its {} channels are used", page.channels(), page.samples));
  }
  findings.read_exif(file);
  return image;
}

}  // namespace clview
