#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/formats/bytes.hpp"

// TIFF's directories of tagged fields, which are also all there is to an EXIF block.
namespace clview {

struct Field {
  enum Type : std::uint16_t { ascii = 2, short_number = 3, long_number = 4, rational = 5, undefined = 7, long8 = 16 };

  std::uint16_t type = undefined;
  Buffer bytes;  // little-endian, whatever the file was

  static Field of(Type type, const std::vector<std::uint64_t>& numbers);  // a rational takes two
  static Field of_text(std::string_view text);

  // The first value, of any whole or rational type; otherwise 0.
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const { return as_text(bytes).substr(0, as_text(bytes).find('\0')); }
};

using Directory = std::map<std::uint16_t, Field>;

// The first directory and those below it. The fields that link them are left out, and so is any later directory.
struct Directories {
  Directory main;
  Directory camera;
  Directory position;
  Directory interoperability;
  // A maker's note may count its offsets from the start of the block, in the block's byte order.
  std::endian order = std::endian::little;
  std::size_t maker_note_at = 0;

  [[nodiscard]] bool empty() const { return main.empty() && camera.empty() && position.empty(); }
};

inline constexpr std::uint16_t maker_note_tag = 0x927c;

// From the start of a TIFF file or an EXIF block. What cannot be read is left out, and sets `damaged`.
Directories read_directories(Bytes tiff, bool& damaged);

// Where a page's directories go in a TIFF file.
struct DirectoryPlace {
  bool big_tiff = false;
  std::uint64_t start = 0;
  std::uint64_t next_page = 0;  // its start; 0 if there is none
};

// A header and the directories, which are a whole EXIF block or the start of a TIFF's page.
Buffer write_directories(const Directories& directories, DirectoryPlace place = {});

// 0 if there is no such field.
inline double number_in(const Directory& directory, std::uint16_t tag) {
  return directory.contains(tag) ? directory.at(tag).number() : 0;
}

}  // namespace clview
