#pragma once

#include "compute/method.hpp"
#include "viewer/document/history.hpp"
#include "viewer/document/recipe.hpp"

namespace clview::viewer {

inline constexpr double default_spin = 20;  // degrees a second

struct Spin {
  bool on = false;
  double speed = default_spin;
};

// What the user edits. Nothing that is computed from it is written back.
struct Document {
  History<Recipe> recipe;
  Method method = Method::automatic;
  Spin spin;

  Chain& chain() { return recipe.present.chain; }
  [[nodiscard]] const Chain& chain() const { return recipe.present.chain; }
  [[nodiscard]] Job job(std::shared_ptr<const Image> image) const {
    return {std::move(image), chain(), recipe.present.settings, method};
  }
};

}  // namespace clview::viewer
