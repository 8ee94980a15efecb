#include "compute/build_child.hpp"

#include <iostream>
#include <iterator>

#include "compute/binary_store.hpp"
#include "compute/session.hpp"
#include "system/error.hpp"
#include "system/process.hpp"

namespace clview {

bool builds_stall_launches(const Device& device) { return device.platform_name == "Portable Computing Language"; }

// The child reads the device's index on one line, then the text. It writes the binary, or a message.
ProgramBinary build_in_child(const Device& device, const std::string& text, bool urgent, const std::stop_token& stop) {
  const ChildResult child = run_self(std::string(build_child_argument), fmt::format("{}\n{}", device.index, text),
                                     urgent ? Priority::normal : Priority::lowest, stop);
  if (auto binary = deserialise(child.output)) return std::move(*binary);
  if (child.exit_status == 1) throw Error("{}", child.output);
  throw Error("the OpenCL compiler of {} crashed on this kernel", device.name);
}

int run_build_child() {
  try {
    std::string index;
    std::getline(std::cin, index);
    const Device device = choose_device(list_platforms(), index);
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    std::cout << serialise(to_binary(compile(cl::Context(device.handle), device, text)));
    return 0;
  } catch (const std::exception& error) {
    std::cout << describe(error);
    return 1;
  }
}

}  // namespace clview
