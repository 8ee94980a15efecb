#include "io/formats/codec.hpp"
#include "io/pixels/row_chunks.hpp"

namespace clview {

// Grey is 8 bits with a palette. Alpha and profiles need the version 5 header; all else gets the one that all read.
void write_bmp(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  const Buffer& profile = rows.icc;
  const bool version5 = rows.format.has_alpha() || !profile.empty();
  const std::uint32_t info_size = version5 ? 124 : 40;
  const std::uint32_t palette_size = rows.format.gray() ? 256 : 0;
  const std::size_t stride = (rows.row_bytes() + 3) / 4 * 4;
  const std::string_view gap = options.screenshot ? screenshot_mark : "";  // before the pixels, where readers skip it
  const std::uint32_t pixels_at = 14 + info_size + 4 * palette_size + gap.size();
  const std::uint32_t pixels_size = stride * rows.height();
  const std::uint32_t profile_size = profile.size();

  Buffer header{'B', 'M'};
  const auto append_fields = [&](std::initializer_list<std::uint32_t> fields) {
    for (const std::uint32_t field : fields) append(header, field, 4);
  };
  append_fields({pixels_at + pixels_size + profile_size, 0, pixels_at, info_size});
  append(header, rows.width(), 4);
  append(header, rows.height(), 4);
  append(header, 1, 2);
  append(header, 8 * rows.format.channels, 2);
  constexpr std::uint32_t bit_fields = 3;
  const Resolution resolution = rows.metadata.resolution.value_or(Resolution{});
  const auto in_a_metre = [&](double density) {
    return static_cast<std::uint32_t>(std::min(density / metres_an_inch + 0.5, 2e9));
  };
  append_fields({rows.format.has_alpha() ? bit_fields : 0, pixels_size, in_a_metre(resolution.x),
                 in_a_metre(resolution.y), palette_size, 0});
  if (version5) {
    append_fields({0xff0000, 0xff00, 0xff, rows.format.has_alpha() ? 0xff000000 : 0});
    for (const char letter : std::string_view(profile.empty() ? "BGRs" : "DEBM")) header.push_back(letter);
    extend(header, 48);  // end points and gammas
    constexpr std::uint32_t perceptual = 4;
    append_fields({perceptual, profile.empty() ? 0 : pixels_at + pixels_size - 14, profile_size, 0});
  }
  for (std::uint32_t level = 0; level < palette_size; ++level) append(header, level * 0x010101, 4);

  file.write(as_text(header));
  file.write(gap);
  write_rows(rows, file, [&](int y, Buffer& chunk) { rows.pack_bgr(rows.height() - 1 - y, extend(chunk, stride)); });
  file.write(as_text(profile));
}

}  // namespace clview
