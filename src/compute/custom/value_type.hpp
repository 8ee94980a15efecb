#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compute/plan/routine.hpp"
#include "core/custom/outline.hpp"

namespace clview {

// One of OpenCL C's scalar or vector types.
struct ValueType {
  enum class Kind { signed_whole, unsigned_whole, floating };

  Kind kind = Kind::floating;
  int lane_bytes = 4;
  int lanes = 1;

  [[nodiscard]] bool whole() const { return kind != Kind::floating; }
  [[nodiscard]] int stored_lanes() const { return lanes == 3 ? 4 : lanes; }
  [[nodiscard]] std::size_t bytes() const { return std::size_t{1} * lane_bytes * stored_lanes(); }
  [[nodiscard]] double least() const;
  [[nodiscard]] double greatest() const;
  [[nodiscard]] bool holds(double value) const;
};

// By the name that a driver gives it, or what that points to. Nothing for a struct, a half or an image.
std::optional<ValueType> value_type(std::string_view name, const Outline& outline);

// Each value as one lane, padded to whole vectors. The type holds them all.
RawBytes encode(std::span<const double> values, const ValueType& type);

}  // namespace clview
