#pragma once

#include <cstddef>
#include <deque>
#include <utility>

namespace clview::viewer {

// A value with undo and redo. Edit `present` freely; each commit that finds it changed makes one step.
template <class State>
class History {
 public:
  explicit History(State initial) : present(initial), committed_(std::move(initial)) {}

  // Returns whether anything had changed.
  bool commit() {
    if (present == committed_) return false;
    past_.push_back(std::exchange(committed_, present));
    if (past_.size() > max_steps) past_.pop_front();
    future_.clear();
    return true;
  }

  // Counts the edits since the last commit as part of that step.
  void extend() { committed_ = present; }

  // For a change that is not the user's edit, and so makes no step.
  template <class Change>
  void amend(Change change) {
    change(present);
    change(committed_);
  }

  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }
  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }

  State present;

 private:
  static constexpr std::size_t max_steps = 200;

  void travel(std::deque<State>& from, std::deque<State>& to) {
    commit();
    if (from.empty()) return;
    to.push_back(std::exchange(committed_, std::move(from.back())));
    from.pop_back();
    present = committed_;
  }

  State committed_;
  std::deque<State> past_;
  std::deque<State> future_;
};

}  // namespace clview::viewer
