#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "io/metadata/blocks.hpp"

namespace clview {
namespace {

// Pictures, and what describes the old pixels or points at data that is not copied. Prefixes are fixed by custom.
constexpr std::array<std::string_view, 16> outdated_properties{"xmp:Thumbnails",
                                                               "xap:Thumbnails",
                                                               "xmp:PageInfo",
                                                               "GImage:",
                                                               "GDepth:",
                                                               "tiff:Orientation",
                                                               "tiff:ImageWidth",
                                                               "tiff:ImageLength",
                                                               "exif:PixelXDimension",
                                                               "exif:PixelYDimension",
                                                               "xmpNote:HasExtendedXMP",
                                                               "hdrgm:",
                                                               "Container:Directory",
                                                               "GCamera:MotionPhoto",
                                                               "GCamera:MicroVideo",
                                                               "photoshop:ICCProfile"};

bool is_outdated(std::string_view name) {
  return std::ranges::any_of(outdated_properties, [=](std::string_view start) { return name.starts_with(start); });
}

void remove_outdated(pugi::xml_document& document) {
  std::vector<pugi::xml_node> unvisited{document.root()};
  while (!unvisited.empty()) {
    pugi::xml_node node = unvisited.back();
    unvisited.pop_back();
    for (pugi::xml_attribute next = node.first_attribute(); !next.empty();) {
      const pugi::xml_attribute attribute = std::exchange(next, next.next_attribute());
      if (is_outdated(attribute.name())) node.remove_attribute(attribute);
    }
    for (pugi::xml_node next = node.first_child(); !next.empty();) {
      const pugi::xml_node child = std::exchange(next, next.next_sibling());
      if (is_outdated(child.name())) {
        node.remove_child(child);
      } else {
        unvisited.push_back(child);
      }
    }
  }
}

}  // namespace

void absorb_xmp(Metadata& metadata, std::string_view packet) {
  packet = packet.substr(0, packet.find('\0'));
  if (packet.empty()) return;
  const auto mentioned = [=](std::string_view name) { return packet.contains(name); };
  if (std::ranges::none_of(outdated_properties, mentioned)) {
    metadata.xmp = packet;
    return;
  }
  // pugixml frees what is removed by recursion, and this bounds its depth.
  constexpr std::ptrdiff_t most_elements = 20'000;
  pugi::xml_document document;
  if (std::ranges::count(packet, '<') > most_elements ||
      !document.load_buffer(packet.data(), packet.size(), pugi::parse_default | pugi::parse_pi | pugi::parse_ws_pcdata,
                            pugi::encoding_utf8)) {
    metadata.unkept.emplace_back("XMP that cannot be brought up to date");
    return;
  }
  remove_outdated(document);
  std::ostringstream text;
  document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
  metadata.xmp = std::move(text).str();
}

}  // namespace clview
