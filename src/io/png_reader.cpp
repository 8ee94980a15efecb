#include <spng.h>

#include <memory>
#include <vector>

#include "io/codec.hpp"
#include "io/orientation.hpp"

namespace clview {
namespace {

constexpr double deflate_best_ratio = 1032;

void check(int status) {
  if (status == SPNG_IO_EOF) fail_truncated();
  if (status != SPNG_OK) fail_damaged(spng_strerror(status));
}

FileTags read_tags(spng_ctx* png) {
  FileTags tags;
  if (spng_iccp iccp{}; spng_get_iccp(png, &iccp) == SPNG_OK) {
    tags.icc_profile.assign(iccp.profile, iccp.profile + iccp.profile_len);
  }
  if (double gamma = 0; spng_get_gama(png, &gamma) == SPNG_OK) tags.png_gamma = gamma;
  if (std::uint8_t intent = 0; spng_get_srgb(png, &intent) == SPNG_OK) tags.png_srgb_intent = intent;
  if (spng_chrm c{}; spng_get_chrm(png, &c) == SPNG_OK) {
    tags.png_chromaticities = {c.white_point_x, c.white_point_y, c.red_x,  c.red_y,
                               c.green_x,       c.green_y,       c.blue_x, c.blue_y};
  }
  return tags;
}

}  // namespace

Image read_png(Bytes file, Notices& /*notices*/) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
  spng_ctx* png = context.get();
  check(spng_set_crc_action(png, SPNG_CRC_ERROR, SPNG_CRC_ERROR));
  check(spng_set_png_buffer(png, file.data(), file.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(png, &header));
  const Size size = checked_size(header.width, header.height);
  require_data(size, deflate_best_ratio * 8 / header.bit_depth, file.size());

  Image image(size, header.bit_depth == 16 ? Depth::u16 : Depth::u8);
  check(spng_decode_image(png, image.bytes().data(), image.bytes().size(),
                          header.bit_depth == 16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  check(spng_decode_chunks(png));
  image.picture.gray = (header.color_type & SPNG_COLOR_TYPE_TRUECOLOR) == 0;
  image.tags = read_tags(png);
  image.tags.alpha_channel = (header.color_type & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != 0;
  spng_exif exif{};
  spng_get_exif(png, &exif);
  return turn_upright(std::move(image), exif_orientation({reinterpret_cast<std::uint8_t*>(exif.data), exif.length}));
}

}  // namespace clview
