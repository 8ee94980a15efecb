#pragma once

#include <future>
#include <memory>

#include "cli/options/common_options.hpp"
#include "compute/pipeline.hpp"

namespace clview {

// The device for `apply`. With filters it starts at once, while the first picture is read. Without, it starts only if a
// picture has to change depth, so that converting files needs no OpenCL.
class ApplyDevice {
 public:
  explicit ApplyDevice(const CommonOptions& common)
      : started_(std::async(common.chain.empty() ? std::launch::deferred : std::launch::async,
                            [spec = common.device] { return std::make_unique<Started>(spec); })) {}

  static bool is_needed_for(const Job& job) {
    return !job.chain.empty() || job.settings.depth.value_or(job.image->depth()) != job.image->depth();
  }

  // Waits for the start, and throws if it failed. The pipeline is for one thread at a time.
  [[nodiscard]] Pipeline& pipeline() const { return started_.get()->pipeline; }

 private:
  struct Started {
    explicit Started(const std::string& spec) : session(choose_device(list_platforms(), spec)) {}
    Session session;
    Pipeline pipeline{session};
  };

  std::shared_future<std::unique_ptr<Started>> started_;
};

}  // namespace clview
