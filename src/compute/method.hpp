#pragma once

#include <array>
#include <string_view>

namespace clview {

enum class Method { automatic, direct, tiled, strips };

// As after --method, in the enum's order.
inline constexpr std::array<std::string_view, 4> method_names{"auto", "direct", "tiled", "strips"};

constexpr std::string_view name(Method method) { return method_names[static_cast<int>(method)]; }

}  // namespace clview
