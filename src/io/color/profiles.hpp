#pragma once

#include "core/image/image.hpp"
#include "io/formats/bytes.hpp"
#include "io/image_file.hpp"

// From the ways in which files state a colour space to a ColorProfile, and back to ICC.
namespace clview {

// Gives the picture this profile, and says whether floats are linear light. One that it cannot use gets a notice.
void adopt_icc(ImageInfo& picture, Bytes icc, Notices& notices);

// By PNG's order: cICP, the ICC profile, sRGB, then gAMA and cHRM.
void adopt_png_colours(ImageInfo& picture, std::vector<ColorProfile::PngChunk> chunks, Bytes icc, Notices& notices);

void adopt_adobe_rgb(ImageInfo& picture);

// The profile for a file that holds the picture as grey or as RGB, and as floats or not. Empty if an untagged file
// would mean the same, or if ICC cannot say it.
Buffer icc_for(const ImageInfo& picture, bool gray, bool floats);

}  // namespace clview
