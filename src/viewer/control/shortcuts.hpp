#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "viewer/control/commands.hpp"
#include "viewer/display/window.hpp"

namespace clview::viewer {

// One table both handles the keys and fills the help.
struct Shortcut {
  int key = 0;  // or the character, if it is `typed`
  int modifiers = 0;
  Action action{};
  std::string_view label;  // empty: the entry above describes it too
  std::string_view help;
};

struct ShortcutGroup {
  std::string_view title;
  std::vector<Shortcut> shortcuts;
};

std::span<const ShortcutGroup> shortcut_groups();

std::optional<Action> action_for(const KeyEvent& event);

}  // namespace clview::viewer
