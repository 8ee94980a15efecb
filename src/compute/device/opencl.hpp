#pragma once

#include <CL/opencl.hpp>
#include <exception>
#include <string>

#include "system/opencl_errors.hpp"

namespace clview {

// The message for a user. A cl::Error gives the failed call and the name of its code.
std::string describe(const std::exception& error);

}  // namespace clview
