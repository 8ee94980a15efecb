// Kinds of TIFF and JPEG that clview does not write, made with the formats' own libraries.
#include <cstdio>  // jpeglib.h needs FILE first

// clang-format off
#include <jpeglib.h>
// clang-format on
#include <tiffio.h>

#include <functional>
#include <map>

#include "unit/io/fixtures.hpp"

namespace clview::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

class Tiff : public InFolder {
 protected:
  using Tags = std::map<std::uint32_t, int>;

  // Each block is a strip or a tile.
  std::string make(Size size, Tags tags, const std::vector<std::string>& blocks,
                   const std::function<void(TIFF*)>& more = {}, int pages = 1) {
    TIFF* tiff = TIFFOpen((folder / "in.tif").c_str(), "wb");
    tags.insert({{TIFFTAG_IMAGEWIDTH, size.width},
                 {TIFFTAG_IMAGELENGTH, size.height},
                 {TIFFTAG_BITSPERSAMPLE, 8},
                 {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                 {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG}});
    for (int page = 0; page < pages; ++page) {
      for (const auto& [tag, value] : tags) TIFFSetField(tiff, tag, value);
      if (more) more(tiff);
      const auto write = TIFFIsTiled(tiff) != 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
      for (std::uint32_t i = 0; std::string block : blocks) write(tiff, i++, block.data(), std::ssize(block));
      TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return contents("in.tif");
  }
};

TEST_F(Tiff, PackedSamplesOfAnyWidth) {
  EXPECT_THAT(channel(decode(make({2, 2}, {{TIFFTAG_BITSPERSAMPLE, 1}, {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}},
                                  {"\x80\x40"})),
                      0),
              ElementsAre(0, 255, 255, 0));
  EXPECT_THAT(channel(decode(make({3, 1}, {{TIFFTAG_BITSPERSAMPLE, 4}}, {"\x1f\x80"})), 1), ElementsAre(17, 255, 136));
  EXPECT_THAT(channel(decode(make({2, 1}, {{TIFFTAG_BITSPERSAMPLE, 12}}, {"\xff\xf1\x11"})), 2),
              ElementsAre(65535, 4369));
  EXPECT_THAT(channel(decode(make({2, 1}, {{TIFFTAG_BITSPERSAMPLE, 16}, {TIFFTAG_COMPRESSION, COMPRESSION_LZW}},
                                  {numbers(2, {258, 3})})),
                      0),
              ElementsAre(258, 3));
}

TEST_F(Tiff, HalfAndDoubleFloats) {
  const Image halves = decode(make({3, 1}, {{TIFFTAG_BITSPERSAMPLE, 16}, {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}},
                                   {numbers(2, {0x3400, 0xc100, 1})}));
  EXPECT_THAT((std::array{halves.pixel(0, 0)[0], halves.pixel(1, 0)[0], halves.pixel(2, 0)[0]}),
              ElementsAre(0.25, -2.5, 0x1p-24));
  const Image doubles = decode(make({1, 1}, {{TIFFTAG_BITSPERSAMPLE, 64}, {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}},
                                    {numbers(8, {0x4008000000000000})}));
  EXPECT_EQ(doubles.pixel(0, 0), (Rgba{3, 3, 3, 1}));
}

TEST_F(Tiff, PlanarTilesThatOverhangTheEdge) {
  std::vector<std::string> tiles;
  for (char value = 1; value <= 6; ++value) tiles.emplace_back(16 * 16, value);
  const Image image = decode(make({17, 3},
                                  {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                                   {TIFFTAG_SAMPLESPERPIXEL, 3},
                                   {TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE},
                                   {TIFFTAG_TILEWIDTH, 16},
                                   {TIFFTAG_TILELENGTH, 16}},
                                  tiles));
  const std::vector<int> all = samples(image);
  EXPECT_THAT(std::vector(all.end() - 8, all.end()), ElementsAre(1, 3, 5, 255, 2, 4, 6, 255));
}

TEST_F(Tiff, PaletteCmykAndAssociatedAlpha) {
  const auto palette = [](TIFF* tiff) {
    const std::array<std::uint16_t, 2> red{257, 65535};
    const std::array<std::uint16_t, 2> rest{514, 0};
    TIFFSetField(tiff, TIFFTAG_COLORMAP, red.data(), rest.data(), rest.data());
  };
  EXPECT_THAT(samples(decode(make({2, 1}, {{TIFFTAG_BITSPERSAMPLE, 1}, {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE}},
                                  {"\x40"}, palette))),
              ElementsAre(1, 2, 2, 255, 255, 0, 0, 255));
  EXPECT_THAT(samples(decode(make({1, 1}, {{TIFFTAG_SAMPLESPERPIXEL, 4}, {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_SEPARATED}},
                                  {bytes({255, 0, 51, 51})}))),
              ElementsAre(0, 204, 163, 255));
  const auto associated = [](TIFF* tiff) {
    const std::uint16_t kind = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &kind);
  };
  EXPECT_THAT(samples(decode(make({1, 1}, {{TIFFTAG_SAMPLESPERPIXEL, 2}}, {bytes({10, 51})}, associated))),
              ElementsAre(50, 50, 50, 51));
}

TEST_F(Tiff, FirstPageUpright) {
  const Image image = decode(make({2, 1}, {{TIFFTAG_ORIENTATION, ORIENTATION_LEFTBOT}}, {"\1\2"}, {}, 3));
  EXPECT_EQ(image.size(), (Size{1, 2}));
  EXPECT_THAT(channel(image, 0), ElementsAre(2, 1));
  EXPECT_THAT(notices, ElementsAre("only the first of 3 pages is used"));
}

TEST_F(Tiff, Refusals) {
  const auto dng = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_DNGVERSION, "\1\4\0\0"); };
  EXPECT_THAT(refusal_of(make({1, 1}, {}, {"a"}, dng)), HasSubstr("camera RAW"));
  EXPECT_THAT(refusal_of(make({20000, 20000}, {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}}, {"a"})),
              HasSubstr("too short"));
  EXPECT_THAT(refusal_of(make({9, 9}, {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}}, {"a"})), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(make({70000, 1}, {}, {"a"})), HasSubstr("65535"));
}

class Jpeg : public InFolder {
 protected:
  static constexpr int side = 40;
  static int level(int x, int y) { return 40 + 2 * x + 2 * y; }

  // A ramp in the first channel, and 204 in the others.
  static std::string make(J_COLOR_SPACE space, int channels,
                          const std::function<void(jpeg_compress_struct&)>& adjust = {}) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct writer{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&writer);
    std::string file(1 << 16, '\0');
    auto* start = reinterpret_cast<unsigned char*>(file.data());
    unsigned long size = file.size();
    jpeg_mem_dest(&writer, &start, &size);
    writer.image_width = writer.image_height = side;
    writer.input_components = channels;
    writer.in_color_space = space;
    jpeg_set_defaults(&writer);
    jpeg_set_quality(&writer, 98, TRUE);
    if (adjust) adjust(writer);
    jpeg_start_compress(&writer, TRUE);
    std::vector<JSAMPLE> row(std::size_t{side} * channels, 204);
    for (int y = 0; y < side; ++y) {
      for (std::size_t x = 0; x < side; ++x) row[x * channels] = level(static_cast<int>(x), y);
      JSAMPROW values = row.data();
      jpeg_write_scanlines(&writer, &values, 1);
    }
    jpeg_finish_compress(&writer);
    jpeg_destroy_compress(&writer);
    return file.substr(0, size);
  }

  void expect_pixel(const std::string& file, const Rgba& want) {
    EXPECT_THAT(decode(file).pixel(20, 11), Pointwise(DoubleNear(3 / 255.0), want));
    EXPECT_THAT(refusal_of(file.substr(0, file.size() - 20)), HasSubstr("cut short"));
  }
};

TEST_F(Jpeg, EveryCodingAndColourSpace) {
  expect_pixel(make(JCS_RGB, 3, [](auto& writer) { jpeg_simple_progression(&writer); }), {0.4, 0.8, 0.8, 1});
  expect_pixel(make(JCS_RGB, 3, [](auto& writer) { writer.arith_code = TRUE; }), {0.4, 0.8, 0.8, 1});
  expect_pixel(make(JCS_GRAYSCALE, 1), {0.4, 0.4, 0.4, 1});
  expect_pixel(make(JCS_CMYK, 4), {0.32, 0.64, 0.64, 1});
  expect_pixel(make(JCS_CMYK, 4, [](auto& writer) { jpeg_set_colorspace(&writer, JCS_YCCK); }), {0.32, 0.64, 0.64, 1});
  expect_pixel(make(JCS_CMYK, 4, [](auto& writer) { writer.write_Adobe_marker = FALSE; }), {0.12, 0.04, 0.04, 1});
  EXPECT_TRUE(decode(make(JCS_GRAYSCALE, 1)).format().gray());
}

TEST_F(Jpeg, MissingDataIsAnErrorButPaddingIsNot) {
  const std::string file = make(JCS_RGB, 3);
  const std::string scan = file.substr(0, file.size() - 2);
  EXPECT_THAT(refusal_of(scan.substr(0, scan.size() - 30) + "\xff\xd9"), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(scan + "compressed data" + bytes({0xff, 0}) + "that the scan never used\xff\xd9"),
              HasSubstr("damaged"));
  for (std::string stray; stray.size() <= 40; stray += 'x') EXPECT_EQ(refusal_of(scan + stray + "\xff\xd9"), "");
  EXPECT_EQ(refusal_of(scan + std::string(40, '\0') + "\xff\xd9" + "a video may follow"), "");

  std::string huge = file;
  huge.replace(huge.find("\xff\xc0") + 5, 4, bytes({0x4e, 0x20, 0x4e, 0x20}));
  EXPECT_THAT(refusal_of(huge), HasSubstr("far too short for 20000x20000"));
}

}  // namespace
}  // namespace clview::test
