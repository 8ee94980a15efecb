#pragma once

#include <clview/interop.hpp>
#include <vector>

// The routes that the command line says must work here, the best first.
inline std::vector<clview::interop::Route> working_routes;
