#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compute/pipeline.hpp"

namespace clview {

// --against and --tolerance.
struct Against {
  std::vector<std::string> texts;  // one image file, or filters
  double tolerance = 1;            // in 255ths

  [[nodiscard]] bool is_a_file() const;
  // What the job's result should be.
  [[nodiscard]] std::shared_ptr<const Image> expected(Session& session, Job job) const;
};

}  // namespace clview
