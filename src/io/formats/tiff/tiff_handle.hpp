#pragma once

#include <tiffio.h>

#include <memory>
#include <string>

#include "io/formats/bytes.hpp"

namespace clview {

// Connects libtiff to bytes in memory, and keeps what it has to say.
class TiffHandle {
 public:
  explicit TiffHandle(Bytes file);
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;
  ~TiffHandle() = default;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }

  // A tag with one value, or its default, or zero.
  template <class Value>
  [[nodiscard]] Value field(std::uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  // Throws if a call failed, or if libtiff met a problem and carried on.
  void check(bool succeeded) const;

  // For problems with tags that the picture does not need.
  void forget_problems() { problem_.clear(); }

 private:
  Bytes input_;
  std::uint64_t position_ = 0;
  std::string problem_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};  // last, since closing uses the others
};

}  // namespace clview
