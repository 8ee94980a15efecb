// What each output format keeps, and that files are written whole or not at all.
#include <cmath>
#include <map>

#include "core/image/test_pattern.hpp"
#include "unit/io/fixtures.hpp"

namespace clview::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Writing = InFolder;
using Files = InFolder;

Image noise(Size size, Depth depth, bool opaque, bool gray = false) {
  return make_picture(size, {channel_count(gray, !opaque), depth}, Pattern::noise);
}

Image one_pixel(Depth depth, const Rgba& value) {
  Image image({1, 1}, rgba(depth));
  image.set_pixel(0, 0, value);
  image.survey();
  return image;
}

bool same_bytes(const Image& a, const Image& b) {
  return a.size() == b.size() && std::ranges::equal(with_channels(a, 4).bytes(), with_channels(b, 4).bytes());
}

TEST_F(Writing, LosslessFormatsReturnEverySample) {
  struct Case {
    const char* extension;
    std::vector<Depth> depths;
    bool alpha;
  };
  using enum Depth;
  for (const auto& [extension, depths, alpha] :
       {Case{"png", {u8, u16}, true}, Case{"TIF", {u8, u16, f32}, true}, Case{"tga", {u8}, true},
        Case{"bmp", {u8}, true}, Case{"webp", {u8}, true}, Case{"pnm", {u8, u16}, false}, Case{"pfm", {f32}, false}}) {
    for (const Depth depth : depths) {
      for (int variant = 0; variant < 8; ++variant) {
        SCOPED_TRACE(fmt::format("{}, depth {}, variant {}", extension, name(depth), variant));
        const bool gray = (variant & 1) != 0;
        const bool opaque = (variant & 2) != 0 || !alpha;
        const Image image = noise(variant < 4 ? Size{37, 19} : Size{1, 1}, depth, opaque, gray);
        const Image back = decode(encode(image, extension, {.quality = 100, .plain = (variant & 2) != 0}));
        EXPECT_TRUE(same_bytes(back, image));
        const std::string_view type = extension;
        EXPECT_EQ(back.format().gray(), gray && type != "webp" && (type != "bmp" || image.info.opaque));
      }
    }
  }
  EXPECT_THAT(notices, ElementsAre());
}

TEST_F(Writing, ChunksJoinIntoOnePicture) {
  const Image image = noise({701, 803}, Depth::u8, false);
  for (const char* extension : {"png", "bmp"}) EXPECT_TRUE(same_bytes(decode(encode(image, extension)), image));

  Image ramp({1100, 801}, rgba(Depth::u8));
  for (int y = 0; y < ramp.height(); ++y)
    std::fill_n(ramp.row<std::array<std::uint8_t, 4>>(y), ramp.width(),
                std::array<std::uint8_t, 4>{static_cast<std::uint8_t>(y / 4), 90, 200, 255});
  ramp.survey();
  for (const int quality : {90, 95}) {
    const Image back = decode(encode(ramp, "jpg", {.quality = quality}));
    ASSERT_EQ(back.size(), ramp.size());
    for (int y = 0; y < ramp.height(); ++y) ASSERT_NEAR(back.pixel(1099, y)[0], ramp.pixel(1099, y)[0], 3 / 255.0) << y;
  }
}

TEST_F(Writing, EveryTruncationThatLosesPixelsIsAnError) {
  const Image image = noise({9, 5}, Depth::u8, true);
  for (const char* extension : {"png", "jpg", "tif", "webp", "bmp", "tga", "ppm", "pbm", "pfm", "hdr"}) {
    const std::string file = encode(image, extension);
    // Padding and end markers hold no pixels.
    const std::map<std::string_view, std::size_t> spare{{"bmp", 1}, {"jpg", 2}, {"png", 12}, {"webp", 1}};
    for (std::size_t size = 0; size < file.size() - (spare.contains(extension) ? spare.at(extension) : 0); ++size) {
      EXPECT_NE(refusal_of(file.substr(0, size)), "") << extension << " cut to " << size << " of " << file.size();
    }
  }
}

TEST_F(Writing, FormatsWithoutAlphaGetThePictureOverBlack) {
  EXPECT_THAT(samples(decode(encode(one_pixel(Depth::u8, {1, 0.6, 0, 0.2}), "ppm"))), ElementsAre(51, 31, 0, 255));
}

TEST_F(Writing, AFullAlphaChannelIsKeptIfTheSourceHadOne) {
  Image image = one_pixel(Depth::u8, {1, 0, 0, 1});
  EXPECT_FALSE(decode(encode(image, "png")).tags.alpha_channel);
  image.tags.alpha_channel = true;
  EXPECT_TRUE(decode(encode(image, "png")).tags.alpha_channel);
  for (const char* extension : {"bmp", "tga"}) {
    EXPECT_THAT(channel(decode(encode(one_pixel(Depth::u8, {1, 0, 0, 0}), extension)), 3), ElementsAre(0));
  }
}

TEST_F(Writing, GreyFormatsTakeTheLuma) {
  const Image image = one_pixel(Depth::u8, {1, 0, 1, 1});
  EXPECT_EQ(encode(image, "pgm", {.plain = true}), "P2\n1 1\n255\n105\n");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("grey")));
  EXPECT_EQ(encode(image, "pbm"), "P4\n1 1\n\x80");
}

TEST_F(Writing, FloatBecomesSixteenBitPngAndClippingIsReported) {
  EXPECT_THAT(samples(decode(encode(one_pixel(Depth::f32, {0.25, 1, 0, 1}), "png"))),
              ElementsAre(16384, 65535, 0, 65535));
  EXPECT_THAT(notices, ElementsAre());
  EXPECT_THAT(samples(decode(encode(one_pixel(Depth::f32, {-1, 7, std::nan(""), 1}), "png"))),
              ElementsAre(0, 65535, 0, 65535));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("clipped")));
}

TEST_F(Writing, RadianceIsLinearLightAndIntegersAreNot) {
  const Image light = decode(encode(one_pixel(Depth::u8, {188 / 255.0, 1, 0, 1}), "hdr"));
  EXPECT_EQ(light.pixel(0, 0), (Rgba{0.5, 1, 0, 1}));
  EXPECT_THAT(samples(decode(encode(light, "bmp"))), ElementsAre(188, 255, 0, 255));
  const Image floats = decode(encode(light, "pfm"));
  EXPECT_EQ(floats.pixel(0, 0), light.pixel(0, 0));
  EXPECT_EQ(decode(encode(floats, "hdr")).pixel(0, 0), light.pixel(0, 0));
}

TEST_F(Writing, AFailedEncodeLeavesTheEarlierFile) {
  write_file(folder / "out.webp", "earlier");
  EXPECT_THAT(refusal([&] { encode(Image({16384, 1}, rgba(Depth::u8)), "webp"); }), HasSubstr("16383"));
  EXPECT_EQ(contents("out.webp"), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
  EXPECT_THAT(refusal<UsageError>([] { output_format("a.xyz"); }), HasSubstr("png, jpg"));
}

TEST_F(Files, NothingAppearsBeforeTheCommit) {
  OutputFile file(folder / "a", Existing::replace);
  file.write("new");
  EXPECT_FALSE(fs::exists(folder / "a"));
  file.commit();
  EXPECT_EQ(contents("a"), "new");
}

TEST_F(Files, RefusingHoldsEvenIfAnotherWriterComesBetween) {
  OutputFile late(folder / "a", Existing::refuse);
  late.write("late");
  write_file(folder / "a", "first", Existing::refuse);
  EXPECT_THAT(refusal([&] { late.commit(); }), HasSubstr("choose another name"));
  EXPECT_THAT(refusal([&] { AppendFile(folder / "a", Existing::refuse); }), HasSubstr("choose another name"));
  EXPECT_EQ(contents("a"), "first");
}

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
  const auto permissions = fs::perms::owner_read | fs::perms::owner_write;
  write_file(folder / "a", "old");
  fs::permissions(folder / "a", permissions);
  fs::create_symlink("a", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(contents("a"), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), permissions);
}

TEST_F(Files, AppendedTextIsThereAtOnce) {
  write_file(folder / "a", "an earlier recording");
  AppendFile file(folder / "a", Existing::replace);
  file.append("1\n");
  file.append("2\n");
  EXPECT_EQ(contents("a"), "1\n2\n");
}

TEST_F(Files, IdentitySeesThroughLinks) {
  write_file(folder / "a", "same");
  write_file(folder / "b", "same");
  fs::create_hard_link(folder / "a", folder / "hard");
  fs::create_directory_symlink(".", folder / "here");
  fs::create_symlink("missing", folder / "dangling");
  EXPECT_TRUE(same_file(folder / "a", folder / "here" / "hard"));
  EXPECT_TRUE(same_file(folder / "dangling", folder / "here" / "." / "missing"));
  EXPECT_FALSE(same_file(folder / "a", folder / "b"));
}

TEST_F(Files, TheNextFreeNameCountsUp) {
  for (const char* expected : {"a.png", "a-2.png", "a-3.png"}) {
    EXPECT_EQ(next_free_path(folder / "a.png"), folder / expected);
    write_file(folder / expected, "");
  }
}

}  // namespace
}  // namespace clview::test
