#pragma once
#include <cstdlib>
namespace clview {
inline int tune(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text ? std::atoi(text) : otherwise;
}
}  // namespace clview
