#pragma once

#include <array>
#include <string>
#include <string_view>

namespace clview {

enum class Route { automatic, gl_sharing, external_memory, host_copy };

// As after --interop, in the enum's order.
inline constexpr std::array<std::string_view, 4> route_names{"auto", "gl-sharing", "external-memory", "host-copy"};

constexpr std::string_view name(Route route) { return route_names[static_cast<int>(route)]; }

inline constexpr std::array routes_by_preference{Route::gl_sharing, Route::external_memory, Route::host_copy};

struct RouteStatus {
  Route route = Route::automatic;
  std::string problem;  // why it does not work here; empty if it does

  bool operator==(const RouteStatus&) const = default;
};

}  // namespace clview
