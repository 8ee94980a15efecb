#include "io/formats/png/png_metadata.hpp"

#include <fmt/ranges.h>
#include <zlib.h>

#include <charconv>
#include <cmath>

#include "core/parse/text.hpp"

namespace clview {
namespace {

constexpr std::string_view xmp_keyword = "XML:com.adobe.xmp";
// ImageMagick and GIMP keep blocks as text: a name, a length, and the bytes in hexadecimal.
constexpr std::string_view raw_profile = "Raw profile type ";

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> list) {
  return std::ranges::contains(list, word);
}

Buffer from_raw_profile(std::string_view text) {
  const std::vector<std::string_view> parts = words(text);
  Buffer bytes;
  for (std::size_t part = 2; part < parts.size(); ++part) {
    for (std::string_view digits = parts[part]; digits.size() >= 2; digits.remove_prefix(2)) {
      std::from_chars(digits.data(), digits.data() + 2, bytes.emplace_back(), 16);
    }
  }
  return bytes;
}

TextEntry as_raw_profile(std::string_view name, Bytes bytes) {
  return {fmt::format("{}{}", raw_profile, name),
          fmt::format("\n{}\n{:8}\n{:02x}\n", name, bytes.size(), fmt::join(bytes, "")), true};
}

ForeignBlock text_chunk(const TextEntry& entry) {
  const bool plain = entry.latin1 || (entry.keyword != xmp_keyword &&
                                      std::ranges::all_of(entry.text, [](unsigned char c) { return c < 128; }));
  ForeignBlock chunk{plain ? "tEXt" : "iTXt", {entry.keyword.begin(), entry.keyword.end()}};
  extend(chunk.data, plain ? 1 : 5);  // no compression, language or translated keyword
  append(chunk.data, bytes_of(entry.text));
  return chunk;
}

ForeignBlock icc_chunk(Bytes icc) {
  Buffer data{'I', 'C', 'C', 0, 0};
  const std::size_t start = data.size();
  uLongf size = compressBound(icc.size());
  if (compress(extend(data, size), &size, icc.data(), icc.size()) != Z_OK) throw std::bad_alloc();
  data.resize(start + size);
  return {"iCCP", std::move(data)};
}

ForeignBlock resolution_chunk(const Resolution& resolution) {
  ForeignBlock chunk{"pHYs"};
  const bool whole = resolution.x == std::round(resolution.x) && resolution.y == std::round(resolution.y);
  const double scale = resolution.has_unit ? 1 / metres_an_inch : whole ? 1 : 1000;
  for (const double density : {resolution.x, resolution.y})
    append(chunk.data, std::llround(std::min(density * scale, 2e9)), 4, std::endian::big);
  chunk.data.push_back(resolution.has_unit ? 1 : 0);
  return chunk;
}

}  // namespace

void read_png_text(TextEntry entry, Findings& findings) {
  const std::string kind =
      entry.keyword.starts_with(raw_profile) ? lower_case(entry.keyword.substr(raw_profile.size())) : "";
  const Buffer block = kind.empty() ? Buffer() : from_raw_profile(entry.text);
  Metadata& metadata = findings.metadata;
  if (entry.keyword == xmp_keyword || kind == "xmp") {
    absorb_xmp(metadata, kind.empty() ? entry.text : as_text(block));
  } else if (kind == "exif" || kind == "app1") {
    findings.read_exif(block);
  } else if ((kind == "iptc" || kind == "8bim") && as_text(block).starts_with("8BIM")) {
    absorb_photoshop(metadata, block);
  } else if (kind == "iptc") {
    erase_previews(metadata.iptc = block);
  } else if (!entry.keyword.starts_with("exif:thumbnail") &&
             !is_one_of(entry.keyword, {"exif:Orientation", "exif:PixelXDimension", "exif:PixelYDimension"})) {
    metadata.texts.push_back(std::move(entry));
  }
}

std::vector<ColorProfile::PngChunk> read_png_chunks(std::vector<ForeignBlock> chunks, Findings& findings) {
  std::vector<ColorProfile::PngChunk> colour_chunks;
  std::optional<Resolution> resolution;
  for (auto& [type, data] : chunks) {
    const auto number_at = [&, &bytes = data](std::size_t at) {
      return number(Bytes(bytes).subspan(at, 4), std::endian::big);
    };
    const bool safe_to_copy = type[3] >= 'a';  // even when the pixels change
    if (is_one_of(type, {"gAMA", "cHRM", "sRGB", "cICP", "mDCV", "cLLI"})) {
      if (!std::ranges::contains(colour_chunks, type, &ColorProfile::PngChunk::type))
        colour_chunks.push_back({type, std::move(data)});
    } else if (type == "eXIf") {
      findings.read_exif(data);
    } else if (type == "pHYs" && data.size() == 9) {
      const double scale = data[8] == 1 ? metres_an_inch : 1;
      resolution = Resolution::from(scale * number_at(0), scale * number_at(4), data[8] == 1);
    } else if (type == "acTL" && data.size() == 8) {
      // The still picture need not be among the frames that are counted.
      const auto frames_with_data = std::ranges::count(chunks, "fdAT", &ForeignBlock::type);
      findings.note_first_of(std::max<std::size_t>(number_at(0), frames_with_data > 0 ? 2 : 1), "frames");
    } else if (is_one_of(type, {"fcTL", "fdAT", "iDOT", "prVW", "pHYs"})) {
      continue;  // other frames, Apple's index of the old data, and a preview
    } else if (safe_to_copy || is_one_of(type, {"pCAL", "sCAL"})) {
      erase_previews(data);
      findings.metadata.foreign.push_back({type, std::move(data)});
    } else {
      findings.leave_out(type == "gmAP" || type == "gdAT" ? "a gain map" : "a chunk of type " + type);
    }
  }
  if (resolution) findings.metadata.resolution = resolution;
  return colour_chunks;
}

std::vector<ForeignBlock> png_chunks_for(const OutputRows& rows) {
  std::vector<ForeignBlock> chunks;
  const ColorProfile* profile = rows.image.info.profile.get();
  const bool stated_by_chunks = profile != nullptr && !profile->png_chunks.empty() && profile->icc_is_ours;
  const bool has_icc = !rows.icc.empty() && !stated_by_chunks;
  for (const auto& [type, data] : profile != nullptr ? profile->png_chunks : std::vector<ColorProfile::PngChunk>()) {
    if (type != "sRGB" || !has_icc) chunks.push_back({type, data});  // PNG forbids the two together
  }
  if (has_icc) chunks.push_back(icc_chunk(rows.icc));

  const Metadata& metadata = rows.metadata;
  if (metadata.resolution) chunks.push_back(resolution_chunk(*metadata.resolution));
  if (!metadata.exif.empty()) chunks.push_back({"eXIf", rows.exif_block()});
  if (!metadata.xmp.empty()) chunks.push_back(text_chunk({std::string(xmp_keyword), metadata.xmp}));
  if (const Buffer resources = photoshop_resources(metadata); !resources.empty())
    chunks.push_back(text_chunk(as_raw_profile("iptc", resources)));
  for (const TextEntry& entry : metadata.texts) chunks.push_back(text_chunk(entry));
  chunks.append_range(metadata.foreign);
  return chunks;
}

}  // namespace clview
