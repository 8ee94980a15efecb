#pragma once

#include "io/formats/codec.hpp"
#include "io/metadata/keeping.hpp"

namespace clview {

// What a type of file can hold.
struct FileType {
  enum class Colours { either, gray_only, rgb_only };
  enum class Profiles { none, rgb_only, gray_and_rgb };

  std::string_view extensions;  // with spaces between
  std::string_view format;      // as read_image names it
  void (*write)(const OutputRows&, const WriteOptions&, OutputFile&) = nullptr;
  Depth lowest = Depth::u8;
  Depth highest = Depth::u8;
  Colours colours = Colours::either;
  bool alpha = false;
  bool gray_with_alpha = true;
  Profiles profiles = Profiles::none;
  bool linear_light = false;
  bool lossy = false;  // always
  int longest_side = max_image_side;
  MetadataRoom room;
};

// Throws UsageError, with the valid extensions, if it is unknown.
const FileType& file_type_of(const std::filesystem::path& path);

}  // namespace clview
