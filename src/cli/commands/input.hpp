#pragma once

#include <filesystem>
#include <memory>

#include "core/image/image.hpp"

namespace clview {

// The picture that verify or bench works on: the file, or Mars if the path is empty. Notices go to stderr.
std::shared_ptr<const Image> read_input(const std::filesystem::path& path);

}  // namespace clview
