#pragma once

#include "core/image/image.hpp"
#include "io/metadata/metadata.hpp"

namespace clview {

// What metadata a format has a place for.
struct MetadataRoom {
  enum class Text { none, one_description, one_comment, comments, keyworded };

  bool resolution = false;
  bool exif_and_xmp = false;
  bool iptc_and_photoshop = false;
  bool geotiff = false;
  Text text = Text::none;
  std::size_t largest_block = std::numeric_limits<std::size_t>::max();
};

struct KeptMetadata {
  Metadata metadata;
  // The names of the parts that were left out, by the reason.
  std::vector<std::string> withheld;  // since they may be private
  std::vector<std::string> without_room;
  std::vector<std::string> made_untrue;  // by moving the pixels
};

// What goes into a file of this format. With `all` false, that is only the resolution, and EXIF's date, camera,
// author and copyright.
KeptMetadata keep_metadata(const Metadata& source, const ImageInfo& picture, bool all, std::string_view format,
                           const MetadataRoom& room);

}  // namespace clview
