#pragma once

#include <clview/interop.hpp>

namespace clview {

using interop::Route;
using interop::route_names;
using interop::RouteProblem;

inline constexpr std::array routes_by_preference{Route::gl_sharing, Route::external_memory, Route::host_copy};

}  // namespace clview
