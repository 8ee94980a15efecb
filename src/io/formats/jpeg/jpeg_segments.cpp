#include "io/formats/jpeg/jpeg_segments.hpp"

namespace clview {
namespace {

constexpr int app0 = 0xe0;
constexpr int comment_marker = 0xfe;
constexpr std::string_view exif_name{"Exif\0\0", 6};
constexpr std::string_view xmp_name{"http://ns.adobe.com/xap/1.0/\0", 29};
constexpr std::string_view photoshop_name{"Photoshop 3.0\0", 14};

// Whether the multi-picture index lists previews, and nothing else, after the main picture.
bool lists_only_previews(Bytes index) {
  constexpr std::uint16_t entries_tag = 0xb002;
  constexpr std::size_t entry_bytes = 16;
  bool damaged = false;
  Directories directories = read_directories(index, damaged);
  const Bytes entries = directories.main[entries_tag].bytes;
  for (std::size_t at = entry_bytes; at + entry_bytes <= entries.size(); at += entry_bytes) {
    if ((number(entries.subspan(at, 4), directories.order) >> 16 & 0xff) != 1) return false;
  }
  return entries.size() >= 2 * entry_bytes;
}

bool has_gain_map(std::string_view trailer) {
  return std::ranges::any_of(std::array{"hdrgm", "HDRGainMap", "iso:ts:21496"},
                             [=](const char* mark) { return trailer.contains(mark); });
}

JpegSegment named_segment(int marker, std::string_view name, Bytes data) {
  JpegSegment segment{marker, {name.begin(), name.end()}};
  append(segment.data, data);
  return segment;
}

}  // namespace

void read_jpeg_segments(const std::vector<JpegSegment>& segments, Bytes trailer, Findings& findings) {
  Metadata& metadata = findings.metadata;
  Buffer resources;  // which may go on over several segments, as a maker's preview may
  bool in_preview = false;
  bool has_exif = false;
  bool trailer_is_previews = false;
  for (const auto& [marker, data] : segments) {
    const std::string_view text = as_text(data);
    const auto is_named = [=](std::initializer_list<std::string_view> names) {
      return std::ranges::any_of(names, [=](std::string_view name) { return text.starts_with(name); });
    };
    if (marker == comment_marker) {
      findings.add_comment(text);
    } else if (is_named({"Exif"})) {
      if (!std::exchange(has_exif, true)) findings.read_exif(data);
    } else if (is_named({xmp_name})) {
      absorb_xmp(metadata, text.substr(xmp_name.size()));
    } else if (is_named({photoshop_name})) {
      append(resources, Bytes(data).subspan(photoshop_name.size()));
    } else if (is_named({"MPF"}) && data.size() > 4) {
      trailer_is_previews = lists_only_previews(Bytes(data).subspan(4));
    } else if (is_named({"http://ns.adobe.com/xmp/extension/"})) {
      findings.leave_out("extended XMP, such as a depth map");
    } else if (marker == app0 + 11 && is_named({"JP"})) {
      findings.leave_out("signed or layered data in APP11");
    } else if (!is_named({"JFIF", "JFXX", "ICC_PROFILE", "Adobe", "FPXR", "AMPF", "urn:iso:std:iso:ts:21496"})) {
      Buffer copy = data;
      in_preview = in_preview || erase_previews(copy);
      if (!in_preview) metadata.foreign.push_back({std::to_string(marker), std::move(copy)});
    }
  }
  absorb_photoshop(metadata, resources);
  if (has_gain_map(as_text(trailer))) {
    findings.leave_out("a gain map");
  } else if (!trailer_is_previews) {
    findings.note_trailer(trailer);
  }
}

std::vector<JpegSegment> jpeg_segments_for(const OutputRows& rows) {
  const Metadata& metadata = rows.metadata;
  std::vector<JpegSegment> segments;
  if (!metadata.exif.empty()) segments.push_back(named_segment(app0 + 1, exif_name, rows.exif_block()));
  if (!metadata.xmp.empty()) segments.push_back(named_segment(app0 + 1, xmp_name, bytes_of(metadata.xmp)));
  if (const Buffer resources = photoshop_resources(metadata); !resources.empty())
    segments.push_back(named_segment(app0 + 13, photoshop_name, resources));
  for (const auto& [marker, data] : metadata.foreign) segments.push_back({std::stoi(marker), data});
  for (const TextEntry& entry : metadata.texts)
    segments.push_back(named_segment(comment_marker, entry.as_comment(), {}));
  return segments;
}

}  // namespace clview
