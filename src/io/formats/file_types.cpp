#include "io/formats/file_types.hpp"

#include "io/formats/jpeg/jpeg_segments.hpp"

namespace clview {
namespace {

using Colours = FileType::Colours;
using Profiles = FileType::Profiles;
using Text = MetadataRoom::Text;

constexpr MetadataRoom only_comments{.text = Text::comments};

constexpr FileType netpbm_type(std::string_view extension, Colours colours) {
  return {.extensions = extension,
          .format = "Netpbm",
          .write = write_pnm,
          .highest = Depth::u16,
          .colours = colours,
          .room = only_comments};
}

constexpr std::array file_types{
    FileType{.extensions = "png",
             .format = "PNG",
             .write = write_png,
             .highest = Depth::u16,
             .alpha = true,
             .profiles = Profiles::gray_and_rgb,
             .room = {.resolution = true, .exif_and_xmp = true, .iptc_and_photoshop = true, .text = Text::keyworded}},
    FileType{.extensions = "jpg jpeg",
             .format = "JPEG",
             .write = write_jpeg,
             .profiles = Profiles::gray_and_rgb,
             .lossy = true,
             .longest_side = 65500,
             .room = {.resolution = true,
                      .exif_and_xmp = true,
                      .iptc_and_photoshop = true,
                      .text = Text::comments,
                      .largest_block = largest_jpeg_block}},
    FileType{.extensions = "tif tiff",
             .format = "TIFF",
             .write = write_tiff,
             .highest = Depth::f32,
             .alpha = true,
             .profiles = Profiles::gray_and_rgb,
             .room = {.resolution = true,
                      .exif_and_xmp = true,
                      .iptc_and_photoshop = true,
                      .geotiff = true,
                      .text = Text::one_description}},
    FileType{.extensions = "webp",
             .format = "WebP",
             .write = write_webp,
             .colours = Colours::rgb_only,
             .alpha = true,
             .profiles = Profiles::rgb_only,
             .longest_side = 16383,
             .room = {.resolution = true, .exif_and_xmp = true, .text = Text::one_description}},
    FileType{.extensions = "bmp",
             .format = "BMP",
             .write = write_bmp,
             .alpha = true,
             .gray_with_alpha = false,
             .profiles = Profiles::rgb_only,
             .room = {.resolution = true}},
    FileType{.extensions = "tga",
             .format = "TGA",
             .write = write_tga,
             .alpha = true,
             .room = {.text = Text::one_comment, .largest_block = 255}},
    netpbm_type("pnm", Colours::either),
    netpbm_type("ppm", Colours::rgb_only),
    netpbm_type("pgm", Colours::gray_only),
    FileType{.extensions = "pbm",
             .format = "Netpbm",
             .write = write_pbm,
             .colours = Colours::gray_only,
             .room = only_comments},
    FileType{.extensions = "pfm", .format = "Netpbm", .write = write_pfm, .lowest = Depth::f32, .highest = Depth::f32},
    FileType{.extensions = "hdr",
             .format = "Radiance HDR",
             .write = write_hdr,
             .lowest = Depth::f32,
             .highest = Depth::f32,
             .colours = Colours::rgb_only,
             .linear_light = true,
             .room = only_comments},
};

const FileType* find_type(std::string_view extension) {
  const auto* found = std::ranges::find_if(
      file_types, [=](const FileType& type) { return std::ranges::contains(words(type.extensions), extension); });
  return found == file_types.end() ? nullptr : found;
}

}  // namespace

std::string lower_case_extension(const std::filesystem::path& path) {
  return lower_case(path.extension().string()).erase(0, 1);
}

bool is_written_extension(std::string_view extension) { return find_type(extension) != nullptr; }

const FileType& file_type_of(const std::filesystem::path& path) {
  const std::string extension = lower_case_extension(path);
  if (const FileType* type = find_type(extension)) return *type;
  std::vector<std::string> choices;
  for (const FileType& type : file_types) {
    for (const std::string_view each : words(type.extensions)) choices.emplace_back(each);
  }
  throw UsageError("cannot write {}: {}; use {}", path.string(),
                   extension.empty() ? "its name has no extension" : "clview does not write " + extension,
                   list_choices(choices));
}

}  // namespace clview
