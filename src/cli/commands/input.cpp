#include "cli/commands/input.hpp"

#include <fmt/format.h>

#include "io/image_file.hpp"

namespace clview {

std::shared_ptr<const Image> read_input(const std::filesystem::path& path) {
  Notices notices;
  auto image = std::make_shared<const Image>(path.empty() ? builtin_mars() : read_image(path, notices));
  for (const std::string& notice : notices) fmt::print(stderr, "clview: {}: {}\n", path.string(), notice);
  return image;
}

}  // namespace clview
