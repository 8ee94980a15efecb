#include <cstdio>

#include "cli/command_line.hpp"
#include "cli/devices.hpp"
#include "cli/filters.hpp"
#include "compute/session.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

int run_command(const CommandLine& line) {
  switch (line.command) {
#ifdef HAS_view
    case Command::view:
      return run_view(line.common, line.view);
#endif
    case Command::apply:
      return run_apply(line.common, line.apply);
#ifdef HAS_verify
    case Command::verify:
      return run_verify(line.common, line.verify);
    case Command::bench:
      return run_bench(line.common, line.bench);
#endif
#ifdef HAS_devices
    case Command::devices:
      return run_devices(line.common, line.devices_as_json);
#endif
    case Command::filters:
      print_filters();
      return 0;
    default:
      throw Error("this command is not built yet");
  }
}

int run(int argc, const char* const* argv) {
  if (argc >= 2 && argv[1] == build_child_argument) return run_build_child();
  const auto line = parse_command_line(argc, argv);
  const int status = line ? run_command(*line) : 0;
  if (std::fflush(stdout) != 0) throw Error("cannot write the results to standard output");
  return status;
}

}  // namespace
}  // namespace clview

int main(int argc, char** argv) {
  try {
    return clview::run(argc, argv);
  } catch (const std::exception& error) {
    std::fputs(("clview: " + clview::describe(error) + '\n').c_str(), stderr);
    return dynamic_cast<const clview::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
