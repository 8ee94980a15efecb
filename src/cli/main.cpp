#include <cstdio>

#include "cli/commands/devices.hpp"
#include "cli/commands/filters.hpp"
#include "cli/options/command_line.hpp"
#include "compute/device/session.hpp"
#include "system/error.hpp"
#include "system/files/cache_folder.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

int run_command(const CommandLine& line) {
  if (const auto cache = user_cache_folder("clview"); is_on_a_full_disk(cache)) {
    fmt::print(stderr, "clview: the disk of the kernel cache {} is full; trying the folder for temporary files\n",
               cache.string());
  }
  results_file();  // so that nothing which a driver or a kernel prints is taken for a result
  switch (line.command) {
    case Command::view:
      return run_view(line.common, line.view);
    case Command::apply:
      return run_apply(line.common, line.apply);
    case Command::verify:
      return run_verify(line.common, line.verify);
    case Command::bench:
      return run_bench(line.common, line.bench);
    case Command::tune:
      return run_tune(line.common, line.tune);
    case Command::report:
      return run_report(line.report);
    case Command::devices:
      return run_devices(line.common, line.devices_as_json);
    case Command::filters:
      print_filters();
  }
  return 0;
}

int run(int argc, const char* const* argv) {
  if (const auto status = run_as_child(argc, argv)) return *status;
  const auto line = parse_command_line(argc, argv);
  const int status = line ? run_command(*line) : 0;
  if (std::fflush(line ? results_file() : stdout) != 0) throw Error("cannot write the results to standard output");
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
