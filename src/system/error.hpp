#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace clview {

// Carries the message that a user will read: the cause, then the remedy. Exit status 1.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

// A mistake in what was typed. Exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace clview
