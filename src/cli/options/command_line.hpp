#pragma once

#include <optional>

#include "cli/apply/apply.hpp"
#include "cli/bench/bench.hpp"
#include "cli/commands/tune.hpp"
#include "cli/commands/verify.hpp"
#include "cli/commands/view.hpp"
#include "cli/options/common_options.hpp"
#include "cli/report/report.hpp"

namespace clview {

enum class Command { view, apply, verify, bench, tune, report, devices, filters };

struct CommandLine {
  Command command = Command::view;
  CommonOptions common;
  ViewOptions view;
  ApplyOptions apply;
  VerifyOptions verify;
  BenchOptions bench;
  TuneOptions tune;
  ReportOptions report;
  bool devices_as_json = false;
};

// Nothing, if it only had to print help or the version. Throws UsageError, or Error if a filter's file is bad.
std::optional<CommandLine> parse_command_line(int argc, const char* const* argv);

}  // namespace clview
