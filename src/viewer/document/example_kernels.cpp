#include "viewer/document/example_kernels.hpp"

#include "core/parse/text.hpp"
#include "system/files/files.hpp"

namespace clview::viewer {
namespace {

constexpr std::string_view template_name = "my-kernel.cl";

}  // namespace

std::vector<std::string> example_kernels() {
  std::vector<std::string> names;
  for (const std::string_view name : example_kernel_names()) {
    if (name != template_name) names.emplace_back(name);
  }
  return names;
}

std::filesystem::path write_example_kernel(const std::string& name) {
  const std::string_view file = name.empty() ? template_name : name;
  const std::string_view text = example_kernel(file);
  if (!name.empty() && std::filesystem::is_regular_file(name) && read_text_file(name) == text) return name;
  std::filesystem::path path = next_free_path(file);
  write_file(path, text, Existing::refuse);
  return path;
}

}  // namespace clview::viewer
