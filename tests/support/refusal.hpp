#pragma once

#include <string>

#include "system/error.hpp"

namespace clview::test {

// The message that the action throws, or nothing if it succeeds.
template <class Thrown = Error, class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const Thrown& error) {
    return error.what();
  }
  return {};
}

}  // namespace clview::test
