#pragma once

#include "io/metadata/metadata.hpp"

// Taking the standard blocks of metadata out of files, and putting them together for others.
namespace clview {

// What a file's EXIF, or its TIFF tags, say about the pixels.
struct ExifFacts {
  int orientation = 1;
  bool adobe_rgb = false;
  bool damaged = false;
};

// Each adds to the metadata, less thumbnails. The EXIF block may start with "Exif".
ExifFacts absorb_exif(Metadata& metadata, Bytes block);
void absorb_xmp(Metadata& metadata, std::string_view packet);
void absorb_photoshop(Metadata& metadata, Bytes resources);

// The directories with the resolution, and with tags for orientation and size that describe the new pixels.
Directories directories_for(const Metadata& metadata, int width, int height);
// With the IPTC among them.
Buffer photoshop_resources(const Metadata& metadata);

// Overwrites every JPEG picture in the bytes with zeros, and returns whether there was one. Makers hide previews in all
// sorts of blocks.
bool erase_previews(Buffer& bytes);

namespace tag {
inline constexpr std::uint16_t description = 270;
inline constexpr std::uint16_t xmp = 700;
inline constexpr std::uint16_t iptc = 33723;
inline constexpr std::uint16_t photoshop = 34377;
}  // namespace tag

}  // namespace clview
