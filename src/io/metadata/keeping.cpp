#include "io/metadata/keeping.hpp"

#include <algorithm>
#include <functional>

#include "io/metadata/blocks.hpp"

namespace clview {
namespace {

using TagRanges = std::initializer_list<std::pair<int, int>>;

bool is_among(std::uint16_t number, TagRanges ranges) {
  return std::ranges::any_of(ranges, [=](auto range) { return number >= range.first && number <= range.second; });
}

// The make, model, software, date, artist and copyright.
bool is_basic_in_main(std::uint16_t number) {
  return is_among(number, {{271, 272}, {305, 306}, {315, 315}, {33432, 33432}});
}

// Dates, the lens, the settings and the photographer. A tag that is not listed may hold anything.
bool is_basic_in_camera(std::uint16_t number) {
  return is_among(number, {{0x829a, 0x829d},
                           {0x8822, 0x8835},
                           {0x9000, 0x9012},
                           {0x9101, 0x9102},
                           {0x9201, 0x920a},
                           {0x9290, 0x9292},
                           {0xa000, 0xa003},
                           {0xa20e, 0xa210},
                           {0xa215, 0xa217},
                           {0xa300, 0xa301},
                           {0xa401, 0xa40a},
                           {0xa40c, 0xa40c},
                           {0xa432, 0xa434},
                           {0xa437, 0xa437},
                           {0xa460, 0xa460},
                           {0xa500, 0xa500}});
}

bool is_serial_number(std::uint16_t number) {
  return is_among(number, {{0xa420, 0xa420}, {0xa431, 0xa431}, {0xa435, 0xa435}, {0xc62f, 0xc62f}});
}

// With GDAL's own, and its polynomials for a sensor.
bool is_geotiff(std::uint16_t number) {
  return is_among(number,
                  {{33550, 33550}, {33920, 33922}, {34264, 34264}, {34735, 34737}, {42112, 42113}, {50844, 50844}});
}

bool remove_tags(Directory& directory, const auto& unwanted) {
  return std::erase_if(directory, [&](const auto& entry) { return unwanted(entry.first); }) > 0;
}

bool remove_all(auto& container) { return !std::exchange(container, {}).empty(); }

bool fits_texts(const std::vector<TextEntry>& texts, const Directory& main, const MetadataRoom& room) {
  using enum MetadataRoom::Text;
  if (room.text == one_description) return texts.size() == 1 && !main.contains(tag::description);
  return room.text != none && (room.text != one_comment || texts.size() == 1) &&
         std::ranges::all_of(texts,
                             [&](const TextEntry& entry) { return entry.as_comment().size() <= room.largest_block; });
}

struct MetadataPart {
  const char* name;
  bool basic;
  bool has_room;
  bool tied_to_positions;
  std::function<bool()> remove;  // returns whether there was any
};

// The narrower parts of EXIF come before the wider ones.
std::vector<MetadataPart> parts_of(Metadata& m, bool same_format, const MetadataRoom& room) {
  Directories& exif = m.exif;
  const bool exif_fits = room.exif_and_xmp && write_directories(directories_for(m, 1, 1)).size() <= room.largest_block;
  const bool resources_fit = room.iptc_and_photoshop && photoshop_resources(m).size() <= room.largest_block;
  const auto mentions = [&](std::string_view word) { return m.xmp.contains(word); };
  const auto in_either = [&exif](const auto& in_main, const auto& in_camera) {
    return [=, &exif] {
      const bool some = remove_tags(exif.main, in_main);
      return remove_tags(exif.camera, in_camera) || some;
    };
  };
  return {
      {"the GPS position", false, room.exif_and_xmp, false, [&] { return remove_all(exif.position); }},
      {"serial numbers", false, room.exif_and_xmp, false, in_either(is_serial_number, is_serial_number)},
      {"maker notes", false, exif_fits, false, [&] { return exif.camera.erase(maker_note_tag) > 0; }},
      {"GeoTIFF tags", false, room.geotiff, true, [&] { return remove_tags(exif.main, is_geotiff); }},
      {"XMP", false, room.exif_and_xmp && m.xmp.size() <= room.largest_block,
       mentions(":Regions") || mentions("GPano:") || mentions(":RegionInfo"), [&] { return remove_all(m.xmp); }},
      {"IPTC", false, resources_fit, false, [&] { return remove_all(m.iptc); }},
      {"Photoshop's resources", false, resources_fit, m.has_paths, [&] { return remove_all(m.photoshop); }},
      {"text", false, fits_texts(m.texts, exif.main, room), false, [&] { return remove_all(m.texts); }},
      {"other EXIF tags", false, exif_fits, false,
       in_either(std::not_fn(is_basic_in_main), std::not_fn(is_basic_in_camera))},
      {"other programs' data", false, same_format, false, [&] { return remove_all(m.foreign); }},
      {"the resolution", true, room.resolution, false, [&] { return std::exchange(m.resolution, {}).has_value(); }},
  };
}

}  // namespace

KeptMetadata keep_metadata(const Metadata& source, const ImageInfo& picture, bool all, std::string_view format,
                           const MetadataRoom& room) {
  KeptMetadata kept{source};
  Metadata& metadata = kept.metadata;
  for (const MetadataPart& part : parts_of(metadata, format == source.format, room)) {
    auto* reason = !all && !part.basic                       ? &kept.withheld
                   : !part.has_room                          ? &kept.without_room
                   : part.tied_to_positions && picture.moved ? &kept.made_untrue
                                                             : nullptr;
    if (reason != nullptr && part.remove()) reason->emplace_back(part.name);
  }
  const bool rest_fits =
      room.exif_and_xmp && write_directories(directories_for(metadata, 1, 1)).size() <= room.largest_block;
  if (!rest_fits && remove_all(metadata.exif)) kept.without_room.emplace_back("EXIF");
  if (metadata.resolution && picture.transposed) std::swap(metadata.resolution->x, metadata.resolution->y);
  return kept;
}

}  // namespace clview
