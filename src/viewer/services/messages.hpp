#pragma once

#include <exception>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compute/device/opencl.hpp"
#include "system/clock.hpp"

namespace clview::viewer {

// What a problem is about. A newer problem on the same topic replaces it, and a success clears it.
enum class Topic { chain, run, filter_files, image, action };

// What the window has to tell the user. Each message also goes to stderr, once.
class Messages {
 public:
  struct Notice {
    std::string text;
    Clock::time_point until;
  };

  // Shown for a few seconds.
  void notify(std::string text);
  void notify(const std::vector<std::string>& texts);

  // Shown until it is cleared.
  void report(Topic topic, std::string problem);
  void clear(Topic topic) {
    problems_.erase(topic);
    dismissed_.erase(topic);
  }
  // One that still holds is only hidden, until it changes.
  void dismiss(Topic topic);
  // Returns whether any was on show.
  bool dismiss_all();

  // Reports the problem, or clears the topic if it is empty.
  void update(Topic topic, std::string problem) { problem.empty() ? clear(topic) : report(topic, std::move(problem)); }

  // Runs action, and reports what it throws. Returns whether it succeeded.
  template <class Action>
  bool attempt(Topic topic, Action&& action) {
    try {
      action();
    } catch (const std::exception& error) {
      report(topic, describe(error));
      return false;
    }
    clear(topic);
    return true;
  }

  // Returns whether any notice went.
  bool expire();

  [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }
  [[nodiscard]] const std::map<Topic, std::string>& problems() const { return problems_; }
  [[nodiscard]] const std::set<Topic>& dismissed() const { return dismissed_; }

 private:
  std::vector<Notice> notices_;
  std::map<Topic, std::string> problems_;
  std::set<Topic> dismissed_;
};

}  // namespace clview::viewer
