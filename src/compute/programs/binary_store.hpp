#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compute/programs/program.hpp"

// Built programs on disk. Files are written whole and carry a checksum, so processes can share the folder, and a
// damaged entry is only a missing one. When there are too many, those that were used longest ago go.
namespace clview {

std::string serialise(const ProgramBinary& binary);

// Nothing if the bytes are damaged.
std::optional<ProgramBinary> deserialise(std::string_view bytes);

// The key covers the text, the build options, the device and the driver.
std::optional<ProgramBinary> load_binary(const Device& device, const std::string& text);

// A folder that cannot be written costs only time, so it is no error.
void store_binary(const Device& device, const std::string& text, const ProgramBinary& binary);

}  // namespace clview
