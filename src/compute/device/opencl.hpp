#pragma once

#include <CL/opencl.hpp>
#include <exception>
#include <string>

namespace clview {

// "CL_OUT_OF_RESOURCES"
std::string error_name(cl_int code);

// The message for a user. A cl::Error gives the failed call and the name of its code.
std::string describe(const std::exception& error);

}  // namespace clview
