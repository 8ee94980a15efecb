#pragma once

#include <stop_token>
#include <string>

#include "compute/program.hpp"

namespace clview {

// PoCL holds one lock while it compiles, which stops launches in every thread and context of the process.
bool builds_stall_launches(const Device& device);

// Compiles in another process, which a stop ends. Throws an Error with the compiler's log.
ProgramBinary build_in_child(const Device& device, const std::string& text, bool urgent, const std::stop_token& stop);

}  // namespace clview
