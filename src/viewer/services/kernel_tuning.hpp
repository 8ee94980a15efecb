#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <optional>
#include <stop_token>

#include "compute/custom/tuner.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/task.hpp"

namespace clview::viewer {

// Tunes a custom filter's group, on a thread and a session of its own.
class KernelTuning {
 public:
  explicit KernelTuning(std::shared_future<Device> device) : device_(std::move(device)) {}
  ~KernelTuning() { stop(); }
  KernelTuning(const KernelTuning&) = delete;
  KernelTuning& operator=(const KernelTuning&) = delete;

  void start(Job job, FrameClock clock, std::size_t filter_index);
  void stop() { stop_.request_stop(); }
  // Gives the winner's group to the filter, if its source is still the one that was tuned. Returns whether there is
  // news.
  bool update(Chain& chain, Messages& messages);

  [[nodiscard]] bool busy() const { return task_.busy(); }
  [[nodiscard]] bool is_about(const Filter& filter, std::size_t index) const;
  [[nodiscard]] double share_done() const { return shown_share_; }
  [[nodiscard]] const std::vector<Variant>& variants() const { return variants_; }

 private:
  std::shared_future<Device> device_;
  std::stop_source stop_;
  std::shared_ptr<std::atomic<double>> share_done_ = std::make_shared<std::atomic<double>>();
  double shown_share_ = 0;
  std::optional<CustomSource> source_;
  std::size_t filter_index_ = 0;
  std::vector<Variant> variants_;
  Task<std::vector<Variant>> task_;
};

}  // namespace clview::viewer
