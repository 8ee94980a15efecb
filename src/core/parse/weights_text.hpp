#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/filters/weights.hpp"

namespace clview {

// A weights file in any form: plain rows, P8, libvips or ImageMagick. The extension matters only where a libvips
// header could also be a row. Throws an Error that names the line.
ConvolutionWeights parse_weights_file(std::string_view text, std::string_view extension = {});
ConvolutionWeights read_weights_file(const std::filesystem::path& path);

// As after weights=. Throws Error.
Weights parse_weights(std::string_view text);

// parse_weights gives the same weights back.
std::string to_text(const Weights& weights);

}  // namespace clview
