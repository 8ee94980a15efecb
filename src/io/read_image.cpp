#include "io/codec.hpp"

namespace clview {

std::string_view embedded_picture(std::string_view file_name);

Image decode_image(std::span<const std::byte> bytes, Notices& notices) {
  Image image = read_png({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, notices);
  image.survey();
  return image;
}

Image read_image(const std::filesystem::path& path, Notices& notices) {
  const FileContents contents = read_file(path);
  try {
    return decode_image(contents.bytes(), notices);
  } catch (const Error& error) {
    throw Error("cannot read {}: {}", path.string(), error.what());
  }
}

Image builtin_mars() {
  Notices notices;
  const std::string_view file = embedded_picture("mars.png");
  return decode_image(std::as_bytes(std::span(file)), notices);
}

}  // namespace clview
