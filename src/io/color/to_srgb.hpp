#pragma once

#include <span>

#include "core/image/image.hpp"
#include "io/formats/bytes.hpp"
#include "io/image_file.hpp"

namespace clview {

using Rgb = std::array<float, 3>;

// From a picture's values to linear light with sRGB's primaries. Nothing is clipped. Threads may share one.
class LinearSrgbConverter {
 public:
  // The picture must have a profile.
  explicit LinearSrgbConverter(ImageInfo picture);
  void operator()(std::span<Rgb> colours) const;

 private:
  ImageInfo picture_;
  std::shared_ptr<void> lookup_tables_;
};

// The same picture in sRGB, at this depth. Only floats can be linear.
Image convert_to_srgb(const Image& image, Depth depth, Transfer transfer);

// These take the channels as a file stores them, with any alpha last, and give sRGB at the same depth.

// By the profile if it is one for CMYK, and otherwise by the plain formula. Inks are inverted if zero is the most ink.
Image cmyk_to_srgb(const Image& inks, bool inverted, Bytes icc, Notices& notices);

enum class LabEncoding { cie, icc, itu };  // as TIFF has them; floats are L, a and b themselves
Image lab_to_srgb(const Image& lab, LabEncoding encoding);

}  // namespace clview
