#include "io/formats/codec.hpp"
#include "io/formats/tiff/tiff_handle.hpp"

namespace clview {

// Reduced copies of a picture are only previews. A directory that cannot be read is a page, which fails in its turn.
std::vector<std::uint64_t> tiff_page_directories(Bytes file) {
  const TiffHandle tiff(file);
  std::vector<std::uint64_t> directories{TIFFCurrentDirOffset(tiff.get())};
  while (TIFFLastDirectory(tiff.get()) == 0) {
    if (TIFFReadDirectory(tiff.get()) != 1) {
      directories.push_back(file.size());
      break;
    }
    if ((tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) == 0)
      directories.push_back(TIFFCurrentDirOffset(tiff.get()));
  }
  return directories;
}

void make_first_directory(std::span<std::byte> tiff, std::uint64_t directory) {
  const bool big_tiff = tiff[2] == std::byte{'+'} || tiff[3] == std::byte{'+'};
  Buffer link;
  append(link, directory, big_tiff ? 8 : 4, tiff[0] == std::byte{'M'} ? std::endian::big : std::endian::little);
  std::ranges::copy(std::as_bytes(std::span(link)), tiff.begin() + std::ssize(link));
}

}  // namespace clview
