#include "viewer/services/messages.hpp"

#include <iostream>

namespace clview::viewer {
namespace {

constexpr std::chrono::seconds notice_time{4};
constexpr std::size_t max_notices = 3;

void print(const std::string& text) { std::cerr << "clview: " + text + "\n"; }

}  // namespace

void Messages::notify(std::string text) {
  print(text);
  std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
  if (notices_.size() == max_notices) notices_.erase(notices_.begin());
  notices_.push_back({std::move(text), Clock::now() + notice_time});
}

void Messages::notify(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) notify(text);
}

void Messages::report(Topic topic, std::string problem) {
  if (problems_[topic] == problem) return;
  print(problem);
  problems_[topic] = std::move(problem);
  dismissed_.erase(topic);
}

void Messages::dismiss(Topic topic) {
  dismissed_.insert(topic);
  if (topic == Topic::action || topic == Topic::image) clear(topic);
}

bool Messages::dismiss_all() {
  const bool any = problems_.size() > dismissed_.size();
  for (const auto& [topic, problem] : std::map(problems_)) dismiss(topic);
  return any;
}

bool Messages::expire() {
  return std::erase_if(notices_, [now = Clock::now()](const Notice& notice) { return notice.until <= now; }) > 0;
}

}  // namespace clview::viewer
