// Small files, spelled out byte by byte, for what is particular to each format.
#include "support/png_chunks.hpp"
#include "unit/io/fixtures.hpp"

namespace clview::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Reading = InFolder;

std::string png_header(int width, int height, int bits, int type, int interlace = 0) {
  return png_chunk("IHDR", big_endian(width) + big_endian(height) + bytes({bits, type, 0, 0, interlace}));
}

std::string bmp(const std::string& header, const std::string& table, const std::string& pixels) {
  const auto start = std::ssize(header + table) + 18;
  return "BM" + numbers(4, {start + std::ssize(pixels), 0, start, std::ssize(header) + 4}) + header + table + pixels;
}

std::string bmp_header(int width, int height, int bits, int compression) {
  return numbers(4, {width, height}) + numbers(2, {1, bits}) + numbers(4, {compression, 0, 0, 0, 0, 0});
}

std::string tga(int type, int width, int height, int bits, int descriptor, const std::string& rest) {
  return bytes({0, 0, type, 0, 0, 0, 0, 0}) + numbers(2, {0, 0, width, height}) + bytes({bits, descriptor}) + rest;
}

std::string with_tga_attributes(const std::string& file, int type) {
  return file + numbers(2, {495}) + std::string(492, '\0') + bytes({type}) + numbers(4, {std::ssize(file), 0}) +
         "TRUEVISION-XFILE.\0"s;
}

const std::string three_reds = numbers(4, {10 << 16, 20 << 16, 30 << 16});

TEST_F(Reading, PngUndoesEveryRowFilter) {
  const std::string rows = bytes({0, 10, 200, 1, 20, 250, 2, 1, 2, 3, 5, 5, 4, 1, 250});
  EXPECT_THAT(channel(decode(png_file(png_header(2, 5, 8, 0), rows)), 0),
              ElementsAre(10, 200, 20, 14, 21, 16, 15, 20, 16, 14));
  EXPECT_THAT(refusal_of(png_file(png_header(1, 1, 8, 0), bytes({5, 0}))), HasSubstr("damaged"));
}

TEST_F(Reading, PngInterlacedPassesLandInPlace) {
  const std::string passes = bytes({0, 1, 0, 3, 0, 7, 9, 0, 2, 0, 8, 0, 4, 5, 6});
  EXPECT_THAT(channel(decode(png_file(png_header(3, 3, 8, 0, 1), passes)), 0), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST_F(Reading, PngTransparencyByPaletteAndByKey) {
  const std::string palette = png_header(3, 1, 2, 3) + png_chunk("PLTE", "abcdef") + png_chunk("tRNS", "\7");
  EXPECT_THAT(samples(decode(png_file(palette, bytes({0, 0b00'01'00'00})))),
              ElementsAre(97, 98, 99, 7, 100, 101, 102, 255, 97, 98, 99, 7));
  EXPECT_THAT(channel(decode(png_file(palette, bytes({0, 0b10'00'00'00}))), 0), ElementsAre(0, 97, 97));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("not in its palette")));
  const Image keyed = decode(png_file(png_header(2, 1, 16, 0) + png_chunk("tRNS", "\1\2"), bytes({0, 1, 2, 2, 1})));
  EXPECT_THAT(samples(keyed), ElementsAre(258, 258, 258, 0, 513, 513, 513, 65535));
}

TEST_F(Reading, PngEnforcesBothKindsOfChecksum) {
  const std::string file = png_file(png_header(1, 1, 8, 0) + png_chunk("tRNS", "\0\1"s), bytes({0, 9}));
  ASSERT_EQ(refusal_of(file), "");
  for (std::size_t i = 0; i < file.size() - png_chunk("IEND", "").size(); ++i) {
    if (i - file.find("tRNS") < 4) continue;  // with another name, it is a chunk like any other
    std::string damaged = file;
    damaged[i] ^= 2;
    EXPECT_NE(refusal_of(damaged), "") << "byte " << i;
  }
  std::string stream = zlib_stream(bytes({0, 9}));
  stream.back() ^= 1;
  EXPECT_THAT(refusal_of(png_file(png_header(1, 1, 8, 0) + png_chunk("IDAT", stream), "")), HasSubstr("checksum"));
}

TEST_F(Reading, AllEightOrientationsComeUpright) {
  const std::vector<std::vector<int>> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                              {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                              {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif = "II*\0"s + numbers(4, {8}) + numbers(2, {1, 0x112, 3}) + numbers(4, {1, orientation, 0});
    const Image image =
        decode(png_file(png_header(3, 2, 8, 0) + png_chunk("eXIf", exif), bytes({0, 1, 2, 3, 0, 4, 5, 6})));
    EXPECT_EQ(image.width(), orientation < 5 ? 3 : 2);
    EXPECT_EQ(channel(image, 0), upright[orientation - 1]) << "orientation " << orientation;
  }
}

TEST_F(Reading, BmpRuns) {
  const std::string literal_then_jump = bytes({0, 3, 1, 2, 1, 0, 0, 0, 0, 2, 1, 0, 2, 2, 0, 1});
  EXPECT_THAT(channel(decode(bmp(bmp_header(3, 2, 8, 1), three_reds, literal_then_jump)), 0),
              ElementsAre(10, 30, 30, 20, 30, 20));
  EXPECT_THAT(channel(decode(bmp(bmp_header(3, 1, 4, 2), three_reds, bytes({3, 0x21, 0, 1}))), 0),
              ElementsAre(30, 20, 30));
  EXPECT_THAT(refusal_of(bmp(bmp_header(3, 1, 8, 1), three_reds, bytes({9, 1, 0, 1}))),
              HasSubstr("longer than its row"));
  EXPECT_THAT(refusal_of(bmp(bmp_header(3, 2, 8, 1), three_reds, bytes({3, 1, 0, 0}))), HasSubstr("cut short"));
}

TEST_F(Reading, BmpBitFieldsKeepTheirPrecision) {
  EXPECT_THAT(samples(decode(bmp(bmp_header(1, 1, 16, 3), numbers(4, {0xf800, 0x7e0, 0x1f}), numbers(4, {0xf830})))),
              ElementsAre(255, 4, 132, 255));
  const std::string ten_bits = numbers(4, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000});
  EXPECT_THAT(samples(decode(bmp(bmp_header(1, 1, 32, 6), ten_bits, numbers(4, {0x7ff00400})))),
              ElementsAre(65535, 64, 0, 21845));
  EXPECT_THAT(refusal_of(bmp(bmp_header(1, 1, 16, 3), numbers(4, {5, 2, 8}), "abcd")), HasSubstr("gaps"));
}

TEST_F(Reading, BmpFromOs2AndTopDown) {
  const Image os2 = decode(bmp(numbers(2, {2, 1, 1, 1}), bytes({7, 7, 7, 9, 9, 9}), bytes({0x80, 0, 0, 0})));
  EXPECT_THAT(channel(os2, 0), ElementsAre(9, 7));
  EXPECT_TRUE(os2.format().gray());
  EXPECT_THAT(samples(decode(bmp(bmp_header(1, -2, 32, 0), "", bytes({1, 2, 3, 0, 4, 5, 6, 9})))),
              ElementsAre(3, 2, 1, 255, 6, 5, 4, 255));
}

TEST_F(Reading, TgaOriginsAndRunsAcrossRows) {
  const std::string runs = bytes({0, 1, 0x81, 2, 0, 3});
  EXPECT_THAT(channel(decode(tga(11, 2, 2, 8, 0x00, runs)), 0), ElementsAre(2, 3, 1, 2));
  EXPECT_THAT(channel(decode(tga(11, 2, 2, 8, 0x10, runs)), 0), ElementsAre(3, 2, 2, 1));
  EXPECT_THAT(channel(decode(tga(11, 2, 2, 8, 0x20, runs)), 0), ElementsAre(1, 2, 2, 3));
  EXPECT_THAT(channel(decode(tga(11, 2, 2, 8, 0x30, runs)), 0), ElementsAre(2, 1, 3, 2));
  EXPECT_THAT(refusal_of(tga(11, 2, 2, 8, 0, bytes({0x82, 1}))), HasSubstr("cut short"));
}

TEST_F(Reading, TgaPaletteStartsAtItsFirstIndex) {
  const std::string head =
      bytes({0, 1, 1, 5, 0, 2, 0, 24}) + numbers(2, {0, 0, 2, 1}) + bytes({8, 0, 1, 2, 3, 4, 5, 6});
  EXPECT_THAT(channel(decode(head + bytes({6, 5})), 0), ElementsAre(6, 3));
  EXPECT_THAT(channel(decode(head + bytes({6, 4})), 0), ElementsAre(6, 0));
}

TEST_F(Reading, TgaAlphaCountsOnlyWhereTheFileSaysSo) {
  const std::string pixel = bytes({10, 20, 30, 51});
  EXPECT_THAT(samples(decode(tga(2, 1, 1, 32, 8, pixel))), ElementsAre(30, 20, 10, 51));
  EXPECT_THAT(samples(decode(tga(2, 1, 1, 32, 0, pixel))), ElementsAre(30, 20, 10, 255));
  EXPECT_THAT(samples(decode(with_tga_attributes(tga(2, 1, 1, 32, 8, pixel), 2))), ElementsAre(30, 20, 10, 255));
  EXPECT_THAT(samples(decode(with_tga_attributes(tga(2, 1, 1, 32, 8, pixel), 4))), ElementsAre(150, 100, 50, 51));
  EXPECT_THAT(channel(decode(tga(2, 2, 1, 16, 1, numbers(2, {0x8001, 1}))), 3), ElementsAre(255, 0));
}

TEST_F(Reading, NetpbmTakesCommentsAndAnyMaxval) {
  EXPECT_THAT(channel(decode("P1#a\n3 1\n01#b\n0"), 0), ElementsAre(255, 0, 255));
  EXPECT_THAT(channel(decode("P4 2 2\n\x80\x40"), 0), ElementsAre(0, 255, 255, 0));
  EXPECT_THAT(channel(decode("P2\r\n# a\r\n3 1#b\n15\r\n0 1 # c\n15"), 0), ElementsAre(0, 17, 255));
  EXPECT_THAT(samples(decode("P3 1 1 1000 1 500 1000")), ElementsAre(66, 32768, 65535, 65535));
  EXPECT_THAT(channel(decode("P5 2 1 65535\n\1\2\n#"), 0), ElementsAre(0x102, 0xa23));
  EXPECT_THAT(channel(decode("P5\r\n2 1\r\n255\r\nab"), 0), ElementsAre(97, 98));
  EXPECT_THAT(channel(decode("P5 2 1 255\r\na"), 0), ElementsAre(10, 97));
  EXPECT_THAT(notices, ElementsAre());
  decode("P5 1 1 255\naP5 1 1 255\nb");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("only the first")));
  for (const char* file :
       {"P2 1 1 9 10", "P2 1 1 0 0", "P2 1 1 65536 0", "P2 1 1 9 -1", "P2 1 1 9 x", "P1 1 1 2", "P2 2 1 9 1 "}) {
    EXPECT_THAT(refusal_of(file), HasSubstr("damaged")) << file;
  }
}

TEST_F(Reading, PfmRunsUpwardsInEitherByteOrder) {
  for (const std::string& file : {"Pf 1 2 -1.0\n"s + numbers(4, {0xc0200000, 0x3e800000}),
                                  "Pf 1 2 1.0\n"s + big_endian(0xc0200000) + big_endian(0x3e800000)}) {
    const Image image = decode(file);
    EXPECT_EQ(image.pixel(0, 0), (Rgba{0.25, 0.25, 0.25, 1}));
    EXPECT_EQ(image.pixel(0, 1)[0], -2.5);
  }
}

TEST_F(Reading, RadianceHoldsLinearLight) {
  const Image image = decode("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" + bytes({128, 64, 0, 131}));
  EXPECT_EQ(image.pixel(0, 0), (Rgba{4, 2, 0, 1}));
  EXPECT_TRUE(image.info.linear_light());
}

TEST_F(Reading, GifGivesItsFirstFrameOnAClearCanvas) {
  const std::string frame = "," + numbers(2, {1, 0, 1, 1}) + bytes({0, 2, 2, 0x4c, 1, 0});
  const std::string file = "GIF89a" + numbers(2, {2, 1}) + bytes({0x80, 0, 0, 1, 2, 3, 4, 5, 6}) + frame + frame + ";";
  EXPECT_THAT(samples(decode(file)), ElementsAre(0, 0, 0, 0, 4, 5, 6, 255));
  EXPECT_THAT(notices, ElementsAre("only the first of 2 frames is used"));
  const std::size_t first_frame_end = file.rfind(frame);
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_EQ(refusal_of(file.substr(0, size)).empty(), size >= first_frame_end) << size;
  }
}

TEST_F(Reading, HeadersPastTheLimitsOrTheDataAreRefused) {
  const auto files = [](int width, int height) {
    const std::string size = std::to_string(width) + ' ' + std::to_string(height);
    return std::vector{png_file(png_header(width, height, 16, 6), ""),
                       bmp(bmp_header(width, height, 24, 0), "", "abcd"),
                       bmp(bmp_header(width, height, 8, 1), three_reds, bytes({0, 1})),
                       tga(10, width, height, 32, 8, "abcde"),
                       "P3 " + size + " 65535 1 2 3",
                       "P6 " + size + " 65535\nabcdef",
                       "PF " + size + " -1\nabcd",
                       fmt::format("#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\nabcd", height, width)};
  };
  for (const std::string& file : files(60000, 60000))
    EXPECT_THAT(refusal_of(file), HasSubstr("500 megapixels")) << file;
  for (const std::string& file : files(20000, 20000)) EXPECT_THAT(refusal_of(file), HasSubstr("short")) << file;
  EXPECT_THAT(refusal_of("P5 65536 1 255\n"), HasSubstr("65535 pixels a side"));
  EXPECT_THAT(refusal_of(bmp(bmp_header(1, INT32_MIN, 24, 0), "", "abcd")), HasSubstr("65535 pixels a side"));
}

TEST_F(Reading, KnownFormatsAreRefusedByName) {
  const std::string box = bytes({0, 0, 0, 24});
  EXPECT_THAT(refusal_of(box + "ftypheic\0\0\0\0mif1heic"s), HasSubstr("HEIC is not supported"));
  EXPECT_THAT(refusal_of(box + "ftypavif\0\0\0\0mif1miaf"s), HasSubstr("AVIF is not supported"));
  EXPECT_THAT(refusal_of(box + "ftypmif1\0\0\0\0mif1avif"s), HasSubstr("AVIF is not supported"));
  EXPECT_THAT(refusal_of("v/1\1\2\0\0\0"s), HasSubstr("OpenEXR is not supported"));
  EXPECT_THAT(refusal_of("II*\0\x10\0\0\0CR\2\0"s), HasSubstr("camera RAW"));
  EXPECT_THAT(refusal_of("P8\n3 3\n255\n0 1\n"), HasSubstr("not an image"));
  EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
}

TEST_F(Reading, TheContentDecidesAndNotTheName) {
  write_file(folder / "a.jpg", "P2 1 1 255 7");
  write_file(folder / "b.png", "1 2 1\n");
  EXPECT_THAT(channel(read_image(folder / "a.jpg", notices), 0), ElementsAre(7));
  EXPECT_TRUE(is_image_file(folder / "a.jpg"));
  EXPECT_FALSE(is_image_file(folder / "b.png"));
  EXPECT_THAT(refusal([&] { read_image(folder / "b.png", notices); }), HasSubstr("b.png: it is not an image"));
  EXPECT_THAT(refusal([&] { read_image("/dev/null", notices); }), HasSubstr("a device"));
  EXPECT_EQ(builtin_mars().size(), (Size{1024, 1024}));
}

}  // namespace
}  // namespace clview::test
