#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/filters/chain.hpp"

namespace clview {

// Reads OpenCL C and expands each #include "name", which starts at the including file's folder. Throws Error.
CustomSource read_custom_source(const std::filesystem::path& path);

// The words and single characters of OpenCL C, as views into it, without blanks and comments.
std::vector<std::string_view> code_tokens(std::string_view source);

// The kernel arguments that are followed, on their own line, by a comment `LOW..HIGH [= DEFAULT] [help]`.
std::vector<AnnotatedScalar> find_annotated_scalars(std::string_view source);

}  // namespace clview
