#pragma once

#include <filesystem>

#include "core/filters/chain.hpp"

namespace clview {

// Reads OpenCL C and expands each #include "name", which starts at the including file's folder. Throws Error.
CustomSource read_custom_source(const std::filesystem::path& path);

}  // namespace clview
