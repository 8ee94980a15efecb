#include "viewer/services/kernel_tuning.hpp"

#include "core/parse/chain_text.hpp"

namespace clview::viewer {

void KernelTuning::start(Job job, FrameClock clock, std::size_t filter_index) {
  if (busy()) return;
  stop_ = {};
  variants_.clear();
  *share_done_ = shown_share_ = 0;
  filter_index_ = filter_index;
  source_ = job.chain.at(filter_index).source;
  job.chain.resize(filter_index + 1);
  TuneRequest request{.job = std::move(job),
                      .filter_index = filter_index,
                      .control = {.clock = clock, .interactive = true, .stop = stop_.get_token()},
                      .report = [share = share_done_](std::size_t done, std::size_t count) {
                        *share = static_cast<double>(done) / static_cast<double>(count);
                      }};
  task_ = Task<std::vector<Variant>>([device = device_, request = std::move(request)] {
    Session session(device.get(), Compiler::child);
    return tune(session, request);
  });
}

bool KernelTuning::is_about(const Filter& filter, std::size_t index) const {
  return index == filter_index_ && source_ && filter.source == source_;
}

bool KernelTuning::update(Chain& chain, Messages& messages) {
  const double share = *share_done_;
  if (!task_.ready()) return std::exchange(shown_share_, share) != share;
  if (stop_.stop_requested()) {
    task_ = {};
    return true;
  }
  messages.attempt(Topic::action, [&] {
    variants_ = task_.take();
    const Variant& best = variants_.front();
    if (best.status != Variant::Status::ok) throw Error("no group gave the same picture: {}", best.problem);
    const Value* group = find_value(best.filter.values, "group");
    if (group == nullptr || filter_index_ >= chain.size() || !is_about(chain[filter_index_], filter_index_)) return;
    chain[filter_index_].values["group"] = *group;
    messages.notify(fmt::format("tuned: group={} takes {:.3g} ms", to_text(*group), best.device_ms));
  });
  return true;
}

}  // namespace clview::viewer
