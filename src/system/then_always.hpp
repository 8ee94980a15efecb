#pragma once

namespace clview {

// Unlike a destructor, `finish` may throw.
void then_always(const auto& work, const auto& finish) {
  try {
    work();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

}  // namespace clview
