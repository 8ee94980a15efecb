#pragma once

#include "io/image_file.hpp"
#include "io/metadata/blocks.hpp"

namespace clview {

// The text by which clview knows its own screenshots.
inline constexpr std::string_view screenshot_mark = "A screenshot by clview";

// What a reader learns of a file besides its pixels.
struct Findings {
  Notices& notices;
  Metadata metadata;
  ExifFacts exif;  // a format with an orientation of its own sets it here too
  bool converted_to_srgb = false;

  void note_conversion_from(std::string_view colours) {
    converted_to_srgb = true;
    metadata.unkept.push_back(fmt::format("{} colours", colours));
  }

  // Something that is wrong with the file, but leaves every pixel there.
  void note(std::string_view oddity) {
    if (!std::ranges::contains(notices, oddity)) notices.emplace_back(oddity);
  }

  // Content that is not part of the picture, and that no output gets.
  void leave_out(const std::string& what) {
    if (std::ranges::contains(metadata.unkept, what)) return;
    metadata.unkept.push_back(what);
    notices.push_back("it also holds " + what + ", which clview leaves out");
  }

  void note_first_of(std::size_t count, std::string_view parts) {
    if (count <= 1) return;
    metadata.unkept.push_back(fmt::format("all {} {}", count, parts));
    notices.push_back(fmt::format("only the first of {} {} is used", count, parts));
  }

  void read_exif(Bytes block) {
    if (block.empty()) return;
    exif = absorb_exif(metadata, block);
    if (exif.damaged) note("some of its tags are damaged, and are ignored");
  }

  void add_comment(std::string_view text) {
    text = text.substr(0, text.find('\0'));
    if (!text.empty()) metadata.texts.push_back({std::string(TextEntry::comment), std::string(text)});
  }

  // Zeros and blanks are only padding.
  void note_trailer(Bytes trailer) {
    if (as_text(trailer).find_first_not_of(std::string_view("\0\xff\r\n\x1a ", 6)) != std::string_view::npos)
      leave_out("data after its end");
  }
};

}  // namespace clview
