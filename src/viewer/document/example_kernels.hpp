#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clview {

// The files of assets/custom, which are built into the program.
std::string_view example_kernel(std::string_view file_name);
std::vector<std::string_view> example_kernel_names();

}  // namespace clview

namespace clview::viewer {

// Their names, but for the template's.
std::vector<std::string> example_kernels();

// Writes one to the current folder, unless it is there as it is; for no name, the template. It replaces nothing.
std::filesystem::path write_example_kernel(const std::string& name);

}  // namespace clview::viewer
