#pragma once

#include <filesystem>
#include <vector>

namespace clview {

struct ReportOptions {
  std::vector<std::filesystem::path> recordings;
  std::filesystem::path chart;
  bool json = false;
};

// Returns the exit status.
int run_report(const ReportOptions& options);

}  // namespace clview
