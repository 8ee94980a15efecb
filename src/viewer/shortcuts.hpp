#pragma once

#include <span>
#include <string_view>

#include "viewer/lab.hpp"

namespace clview::viewer {

// One table both handles the keys and fills the help.
struct Shortcut {
  int key = 0;
  int modifiers = 0;
  void (*action)(Lab&) = nullptr;
  std::string_view label;  // empty: the entry above describes it too
  std::string_view help;
};

struct ShortcutGroup {
  std::string_view title;
  std::vector<Shortcut> shortcuts;
};

std::span<const ShortcutGroup> shortcut_groups();

void handle_key(Lab& lab, const KeyEvent& event);

}  // namespace clview::viewer
