#include "core/filters/filter_table.hpp"
#include "core/parse/weights_text.hpp"

namespace clview {

std::span<const Preset> convolution_presets() {
  const auto preset = [](const char* name, std::string_view weights) {
    return Preset{name, {.grids = {parse_weights(weights)}}};
  };
  static const std::vector<Preset> presets{
      preset("identity", "0 0 0; 0 1 0; 0 0 0"),
      preset("sharpen", "0 -1 0; -1 5 -1; 0 -1 0"),
      preset("emboss", "-2 -1 0; -1 1 1; 0 1 2"),
      preset("laplacian", "0 1 0; 1 -4 1; 0 1 0"),
      preset("sobel-x", "-1 0 1; -2 0 2; -1 0 1"),
      preset("sobel-y", "-1 -2 -1; 0 0 0; 1 2 1"),
      preset("outline", "-1 -1 -1; -1 8 -1; -1 -1 -1"),
      preset("smooth", "1 2 1; 2 4 2; 1 2 1"),
      preset("log", "0 0 -1 0 0; 0 -1 -2 -1 0; -1 -2 16 -2 -1; 0 -1 -2 -1 0; 0 0 -1 0 0"),
  };
  return presets;
}

}  // namespace clview
