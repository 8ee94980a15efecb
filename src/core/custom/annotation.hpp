#pragma once

#include <optional>

#include "core/custom/outline.hpp"
#include "core/filters/parameter.hpp"

namespace clview {

// The control that a kernel argument's comment asks for, if it does:
// `LOW..HIGH [= DEFAULT] [help]`, `toggle [= DEFAULT] [help]` or `colour [= R,G,B[,A]]`.
std::optional<Parameter> annotation_of(const Declared& argument);

}  // namespace clview
