#pragma once

#include <string>

// PoCL is set up through the environment, before main and while there is one thread.
namespace clview {

inline constexpr const char* pocl_platform = "Portable Computing Language";

// PoCL lists no device, or builds no kernel, without a cache that it can write. This says why it has none, with the
// remedy, or is empty.
std::string problem_with_pocl_cache();

}  // namespace clview
