#include <algorithm>
#include <array>
#include <cmath>

#include "core/image/color.hpp"
#include "core/parse/text.hpp"
#include "io/formats/codec.hpp"

namespace clview {
namespace {

enum class Colours { either, gray_only, rgb_only };

// What a type of file can hold.
struct Format {
  std::string_view extension;
  void (*write)(const OutputRows&, const WriteOptions&, OutputFile&);
  Depth lowest = Depth::u8;
  Depth highest = Depth::u8;
  Colours colours = Colours::either;
  bool alpha = false;
  bool icc_profile = false;
  bool gray_with_alpha = true;
  bool linear_light = false;
  int longest_side = max_image_side;
};

constexpr std::array formats{
    Format{.extension = "png", .write = write_png, .highest = Depth::u16, .alpha = true, .icc_profile = true},
    Format{.extension = "jpg", .write = write_jpeg, .icc_profile = true, .longest_side = 65500},
    Format{.extension = "jpeg", .write = write_jpeg, .icc_profile = true, .longest_side = 65500},
    Format{.extension = "tif", .write = write_tiff, .highest = Depth::f32, .alpha = true, .icc_profile = true},
    Format{.extension = "tiff", .write = write_tiff, .highest = Depth::f32, .alpha = true, .icc_profile = true},
    Format{.extension = "webp",
           .write = write_webp,
           .colours = Colours::rgb_only,
           .alpha = true,
           .icc_profile = true,
           .longest_side = 16383},
    Format{.extension = "bmp", .write = write_bmp, .alpha = true, .icc_profile = true, .gray_with_alpha = false},
    Format{.extension = "tga", .write = write_tga, .alpha = true},
    Format{.extension = "pnm", .write = write_pnm, .highest = Depth::u16},
    Format{.extension = "ppm", .write = write_pnm, .highest = Depth::u16, .colours = Colours::rgb_only},
    Format{.extension = "pgm", .write = write_pnm, .highest = Depth::u16, .colours = Colours::gray_only},
    Format{.extension = "pbm", .write = write_pbm, .colours = Colours::gray_only},
    Format{.extension = "pfm", .write = write_pfm, .lowest = Depth::f32, .highest = Depth::f32},
    Format{.extension = "hdr",
           .write = write_hdr,
           .lowest = Depth::f32,
           .highest = Depth::f32,
           .colours = Colours::rgb_only,
           .linear_light = true},
};

const Format& format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case_extension(path);
  std::vector<std::string> choices;
  for (const Format& format : formats) {
    if (extension == format.extension) return format;
    choices.emplace_back(format.extension);
  }
  throw UsageError("cannot write {}: {}; use {}", path.string(),
                   extension.empty() ? "its name has no extension" : "clview does not write " + extension,
                   list_choices(choices));
}

// The profile, if the file can hold it and it describes the colours that are written.
std::vector<std::uint8_t> profile_for(const Image& image, const Format& format, bool gray, Notices& notices) {
  constexpr std::size_t colour_space_at = 16;
  const std::vector<std::uint8_t>& profile = image.tags.icc_profile;
  if (profile.size() < colour_space_at + 4) return {};
  const std::string_view space = as_text(profile).substr(colour_space_at, 4);
  if (!format.icc_profile) {
    notices.push_back(fmt::format("the ICC profile is dropped: a .{} file cannot hold one", format.extension));
  } else if (space != (gray ? "GRAY" : "RGB ")) {
    const char* profile_space = space == "GRAY" ? "grey" : space == "RGB " ? "RGB" : space == "CMYK" ? "CMYK" : "other";
    notices.push_back(fmt::format("the ICC profile is dropped: it is for {} colours, and the output is {}",
                                  profile_space, gray ? "grey" : "RGB"));
  } else {
    return profile;
  }
  return {};
}

// A picture with no tags is taken for sRGB, so only a gamma that says otherwise is missed.
void note_lost_gamma(const FileTags& tags, const Format& format, Notices& notices) {
  if (format.write == write_png || !tags.png_gamma || tags.png_srgb_intent || !tags.icc_profile.empty()) return;
  if (std::abs(*tags.png_gamma - 1 / 2.2) > 0.01) {
    notices.push_back(fmt::format("the gamma tag of {:g} is dropped: only PNG can hold it", *tags.png_gamma));
  }
}

void note_clipping(const Image& image, const Format& format, Notices& notices) {
  constexpr float slack = 1e-4F;  // rounding in a filter is not worth a word
  const bool clips_high = format.highest != Depth::f32;
  if (image.depth() != Depth::f32 || !(clips_high || format.linear_light)) return;
  const auto clips = [=](float value) { return !(value >= -slack) || (clips_high && value > 1 + slack); };
  const std::span<const float> samples = image.samples<float>();
  std::size_t count = 0;
  for (auto pixel = samples.begin(); pixel != samples.end(); pixel += image.format().channels)
    count += std::any_of(pixel, pixel + image.format().channels, clips) ? 1 : 0;
  if (count > 0) {
    notices.push_back(fmt::format("{} of {} pixels had values {} and are clipped; .tif and .pfm keep them", count,
                                  image.size().pixels(), clips_high ? "outside 0 to 1" : "below 0"));
  }
}

OutputRows fit_to_format(const Image& image, const Format& format, Notices& notices) {
  const ImageInfo& info = image.info;
  const Depth depth = std::clamp(info.depth(), format.lowest, format.highest);
  const bool alpha = format.alpha && (image.tags.alpha_channel || !info.opaque);
  const bool gray = (format.colours == Colours::either ? info.gray : format.colours == Colours::gray_only) &&
                    (!alpha || format.gray_with_alpha);
  if (gray && !info.gray)
    notices.push_back(fmt::format("the colours became grey: a .{} file has none", format.extension));
  note_clipping(image, format, notices);
  note_lost_gamma(image.tags, format, notices);
  OutputRows rows{.image = image, .format = {channel_count(gray, alpha), depth}, .tags = image.tags};
  // PFM and TIFF do not say what their floats mean, so those go into a Radiance file as they are.
  if (format.linear_light && info.color_space == ColorSpace::srgb) rows.curve = srgb_decode;
  if (depth != Depth::f32 && info.linear_light()) rows.curve = srgb_encode;
  rows.tags.icc_profile = profile_for(image, format, gray, notices);
  return rows;
}

}  // namespace

std::string lower_case_extension(const std::filesystem::path& path) {
  return lower_case(path.extension().string()).erase(0, 1);
}

OutputFormat output_format(const std::filesystem::path& path) {
  return {.float_only = format_of(path).lowest == Depth::f32};
}

ChainSettings settings_for_output(ChainSettings settings, const std::filesystem::path& path) {
  if (!settings.depth && output_format(path).float_only) settings.depth = Depth::f32;
  return settings;
}

void write_image(const std::filesystem::path& path, const Image& image, const WriteOptions& options, Notices& notices) {
  const Format& format = format_of(path);
  if (std::max(image.width(), image.height()) > format.longest_side) {
    throw Error("cannot write {}: {}x{} is past that format's limit of {} pixels a side; use PNG or TIFF",
                path.string(), image.width(), image.height(), format.longest_side);
  }
  OutputFile file(path, options.replace ? Existing::replace : Existing::refuse);
  format.write(fit_to_format(image, format, notices), options, file);
  file.commit();
}

}  // namespace clview
