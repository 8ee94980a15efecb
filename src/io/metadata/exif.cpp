#include <algorithm>
#include <cmath>

#include "io/metadata/blocks.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

constexpr std::uint16_t orientation_tag = 274;
constexpr std::uint16_t x_resolution_tag = 282;
constexpr std::uint16_t y_resolution_tag = 283;
constexpr std::uint16_t resolution_unit_tag = 296;
constexpr std::uint16_t layers_tag = 37724;
constexpr std::uint16_t width_tag = 0xa002;
constexpr std::uint16_t height_tag = 0xa003;
constexpr unsigned no_unit = 1;
constexpr unsigned inches = 2;
constexpr unsigned centimetres = 3;

// TIFF's tags for how pixels are stored and what their colours are, which each writer sets for itself.
bool describes_storage(std::uint16_t number, const Field& field) {
  constexpr std::array<std::pair<int, int>, 12> ranges{{{254, 266},
                                                        {273, 284},
                                                        {288, 293},
                                                        {296, 297},
                                                        {301, 301},
                                                        {317, 328},
                                                        {330, 334},
                                                        {336, 347},
                                                        {400, 559},
                                                        {32995, 32998},
                                                        {34675, 34675},
                                                        {50674, 50674}}};
  const bool links_a_directory = field.type == 13 || field.type == 18;
  // tifffile describes the array's shape, which a filter may change.
  return links_a_directory || (number == tag::description && field.text().starts_with("{\"shape\"")) ||
         std::ranges::any_of(ranges, [=](auto range) { return number >= range.first && number <= range.second; });
}

std::optional<Resolution> resolution_in(const Directory& main) {
  const double unit = main.contains(resolution_unit_tag) ? number_in(main, resolution_unit_tag) : double{inches};
  const double scale = unit == centimetres ? 100 * metres_an_inch : 1;
  return Resolution::from(scale * number_in(main, x_resolution_tag), scale * number_in(main, y_resolution_tag),
                          unit != no_unit);
}

// Cameras say "uncalibrated", and name the option file of the DCF standard. Some use a value of their own.
bool says_adobe_rgb(const Directories& exif) {
  constexpr std::uint16_t colour_space_tag = 0xa001;
  const double space = number_in(exif.camera, colour_space_tag);
  const auto index = exif.interoperability.find(1);
  return space == 2 || (space != 1 && index != exif.interoperability.end() && index->second.text() == "R03");
}

Buffer take_field(Directory& directory, std::uint16_t number) {
  auto node = directory.extract(number);
  return node ? std::move(node.mapped().bytes) : Buffer();
}

Field as_rational(double value) {
  const std::uint64_t denominator = value == std::round(value) || value > 4e5 ? 1 : 10'000;
  return Field::of(Field::rational,
                   {static_cast<std::uint64_t>(std::llround(value * static_cast<double>(denominator))), denominator});
}

}  // namespace

ExifFacts absorb_exif(Metadata& metadata, Bytes block) {
  if (as_text(block).starts_with("Exif") && block.size() > 6) block = block.subspan(6);
  ExifFacts facts;
  Directories exif = read_directories(block, facts.damaged);
  facts.orientation = static_cast<int>(std::min(number_in(exif.main, orientation_tag), 9.0));
  facts.adobe_rgb = says_adobe_rgb(exif);
  // JFIF's resolution is often only its writer's default.
  const auto resolution = resolution_in(exif.main);
  const auto is_default = [](const Resolution& old) { return !old.has_unit || old.x == 72 || old.x == 96; };
  if (resolution && (!metadata.resolution || is_default(*metadata.resolution))) metadata.resolution = resolution;

  absorb_xmp(metadata, as_text(take_field(exif.main, tag::xmp)));
  absorb_photoshop(metadata, take_field(exif.main, tag::photoshop));
  if (auto iptc = exif.main.extract(tag::iptc)) {
    metadata.iptc = std::move(iptc.mapped().bytes);
    // It is bytes, though Photoshop calls them longs.
    if (iptc.mapped().type == Field::long_number) reorder_bytes(metadata.iptc, 4, exif.order);
    erase_previews(metadata.iptc);
  }
  if (!take_field(exif.main, layers_tag).empty()) metadata.unkept.emplace_back("Photoshop's layers");
  std::erase_if(exif.main, [](const auto& entry) { return describes_storage(entry.first, entry.second); });
  for (Directory* directory : {&exif.main, &exif.camera}) {
    for (auto& [number, field] : *directory) {
      if (field.type == Field::undefined || field.type == 1) erase_previews(field.bytes);
    }
  }
  metadata.exif = std::move(exif);
  return facts;
}

Directories directories_for(const Metadata& metadata, int width, int height) {
  Directories exif = metadata.exif;
  if (!exif.camera.contains(maker_note_tag)) exif.order = std::endian::little;
  if (!exif.empty()) exif.main[orientation_tag] = Field::of(Field::short_number, {1});
  for (const auto& [number, side] : {std::pair(width_tag, width), {height_tag, height}}) {
    if (exif.camera.contains(number))
      exif.camera[number] = Field::of(Field::long_number, {static_cast<std::uint64_t>(side)});
  }
  if (const auto& resolution = metadata.resolution) {
    exif.main[x_resolution_tag] = as_rational(resolution->x);
    exif.main[y_resolution_tag] = as_rational(resolution->y);
    exif.main[resolution_unit_tag] = Field::of(Field::short_number, {resolution->has_unit ? inches : no_unit});
  }
  return exif;
}

bool erase_previews(Buffer& bytes) {
  using namespace std::string_view_literals;
  const std::string_view text = as_text(bytes);
  // Some makers spoil a picture's first byte, so the marker and the length after it decide.
  std::size_t start = text.npos;
  for (const std::string_view mark :
       {"\xd8\xff\xdb\0"sv, "\xd8\xff\xe0\0"sv, "\xd8\xff\xc4\x01"sv, "\xff\xd8\xff\xe1"sv}) {
    start = std::min(start, text.find(mark));
  }
  if (start == text.npos) return false;
  const std::size_t last = text.rfind("\xff\xd9");
  const std::size_t end = last != text.npos && last > start ? last + 2 : text.size();
  std::fill(bytes.data() + start, bytes.data() + end, 0);
  return true;
}

}  // namespace clview
