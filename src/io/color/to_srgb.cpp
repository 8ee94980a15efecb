#include "io/color/to_srgb.hpp"

#include <algorithm>
#include <type_traits>

#include "core/image/color.hpp"
#include "io/color/lcms.hpp"
#include "system/process/parallel.hpp"

namespace clview {
namespace {

// Calls to_rgb(samples, rgb) for each row, with `colours` samples for each pixel and full scale as 1.
// It fills in the row's RGB. Alpha passes through.
void convert_rows(const Image& from, int colours, Image& to, const auto& to_rgb) {
  const std::size_t width = from.width();
  const std::size_t channels = from.format().channels;
  parallel_for_rows(from.height(), 16, [&](int y) {
    std::vector<float> samples(width * colours);
    std::vector<float> alphas(width, 1);
    with_sample_type(from.depth(), [&]<class Sample>(Sample) {
      const Sample* row = from.row<Sample>(y);
      for (std::size_t x = 0; x < width; ++x, row += channels) {
        for (int c = 0; c < colours; ++c) samples[x * colours + c] = row[c] / float{full_sample<Sample>};
        if (channels > static_cast<std::size_t>(colours)) alphas[x] = row[colours] / float{full_sample<Sample>};
      }
    });
    std::vector<Rgb> rgb(width);
    to_rgb(std::span(samples), std::span(rgb));
    for (std::size_t x = 0; x < width; ++x)
      to.set_pixel(static_cast<int>(x), y, {rgb[x][0], rgb[x][1], rgb[x][2], alphas[x]});
  });
}

Image srgb_image_for(const Image& stored, bool gray, bool alpha) {
  Image image(ImageInfo{stored.size(), {channel_count(gray, alpha), stored.depth()}});
  image.tags = stored.tags;
  return image;
}

// 0 to 100, and -128 to 127.
Rgb lab_values(Rgb stored, Depth depth, LabEncoding encoding) {
  if (depth == Depth::f32) return stored;
  const float span = depth == Depth::u8 ? 255 : 65535.0F / 256;
  for (int c = 1; c < 3; ++c) {
    const float level = stored[c] * span;
    if (encoding == LabEncoding::cie) stored[c] = level > 127.998F ? level - 256 : level;
    if (encoding == LabEncoding::icc) stored[c] = level - 128;
    if (encoding == LabEncoding::itu) stored[c] = c == 1 ? (level - 128) * 170 / 255 : (level - 96) * 200 / 255;
  }
  stored[0] *= encoding == LabEncoding::icc ? 100 * span / 255 : 100;
  return stored;
}

}  // namespace

LinearSrgbConverter::LinearSrgbConverter(ImageInfo picture) : picture_(std::move(picture)) {
  picture_.gray = false;
  if (!picture_.profile->to_srgb) lookup_tables_ = transform_to_linear_srgb(open_icc(picture_.profile->icc));
}

void LinearSrgbConverter::operator()(std::span<Rgb> colours) const {
  if (lookup_tables_) return cmsDoTransform(lookup_tables_.get(), colours.data(), colours.data(), colours.size());
  const auto& matrix = picture_.profile->to_srgb.value();
  for (Rgb& colour : colours) {
    Rgba light{colour[0], colour[1], colour[2]};
    if (picture_.has_curves()) light = along_curves(light, picture_, true);
    for (std::size_t c = 0; c < 3; ++c) {
      colour[c] =
          static_cast<float>(matrix[3 * c] * light[0] + matrix[3 * c + 1] * light[1] + matrix[3 * c + 2] * light[2]);
    }
  }
}

Image convert_to_srgb(const Image& image, Depth depth, Transfer transfer) {
  const LinearSrgbConverter to_linear_srgb(image.info);
  ImageInfo info = image.info;
  info.format.depth = depth;
  info.transfer = transfer;
  info.profile = nullptr;
  Image converted(info);
  converted.tags = image.tags;
  const int colours = image.format().colours();
  static const ToneCurve encoding(srgb_encode);  // a table is several times as quick as the power
  convert_rows(image, colours, converted, [&](std::span<const float> samples, std::span<Rgb> rgb) {
    for (std::size_t i = 0; i < 3 * rgb.size(); ++i) rgb[i / 3][i % 3] = samples[colours == 3 ? i : i / 3];
    to_linear_srgb(rgb);
    if (transfer == Transfer::linear) return;
    for (Rgb& colour : rgb) {
      for (float& sample : colour)
        sample = static_cast<float>(sample >= 0 && sample <= 1 ? encoding(sample) : srgb_encode(sample));
    }
  });
  converted.survey();
  return converted;
}

Image cmyk_to_srgb(const Image& inks, bool inverted, Bytes icc, Notices& notices) {
  // At 16 bits Little CMS joins its tables into one, and is many times as quick as with floats.
  const IccTransform transform = make_transform(open_icc(icc), TYPE_CMYK_16, IccHandle(cmsCreate_sRGBProfile()),
                                                TYPE_RGB_16, INTENT_PERCEPTUAL, cmsFLAGS_HIGHRESPRECALC);
  if (!icc.empty() && !transform)
    notices.emplace_back("its ICC profile is damaged or is not for CMYK, so its colours are approximate");
  Image image = srgb_image_for(inks, false, inks.format().channels > 4);
  convert_rows(inks, 4, image, [&](std::span<float> samples, std::span<Rgb> rgb) {
    for (float& ink : samples) ink = inverted ? 1 - ink : ink;
    std::vector<std::uint16_t> words(transform ? samples.size() : 0);
    std::vector<std::uint16_t> converted(words.size());
    if (transform) {
      std::ranges::transform(samples, words.begin(), to_sample<std::uint16_t>);
      cmsDoTransform(transform.get(), words.data(), converted.data(), rgb.size());
    }
    for (std::size_t x = 0; x < rgb.size(); ++x) {
      for (std::size_t c = 0; c < 3; ++c) {
        rgb[x][c] = transform ? converted[3 * x + c] / 65535.0F : (1 - samples[4 * x + c]) * (1 - samples[4 * x + 3]);
      }
    }
  });
  return image;
}

Image lab_to_srgb(const Image& lab, LabEncoding encoding) {
  const IccTransform transform =
      make_transform(IccHandle(cmsCreateLab4Profile(nullptr)), TYPE_Lab_FLT, IccHandle(cmsCreate_sRGBProfile()),
                     TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC);
  if (!transform) throw std::bad_alloc();
  const int colours = lab.format().colours();
  Image image = srgb_image_for(lab, colours == 1, lab.format().has_alpha());
  convert_rows(lab, colours, image, [&](std::span<const float> samples, std::span<Rgb> rgb) {
    for (std::size_t x = 0; x < rgb.size(); ++x) {
      std::copy_n(&samples[x * colours], colours, rgb[x].begin());
      rgb[x] = lab_values(rgb[x], lab.depth(), encoding);
      if (colours == 1) rgb[x][1] = rgb[x][2] = 0;
    }
    cmsDoTransform(transform.get(), rgb.data(), rgb.data(), rgb.size());
  });
  return image;
}

}  // namespace clview
