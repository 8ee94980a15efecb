#pragma once

#include <vector>

namespace clview::interop {

// While this lives, pixel transfers have their default settings and use no buffer. Then the caller's settings and
// bindings return. That covers ROCm too, which binds a texture in the caller's context when it is asked to share it.
class SavedGlState {
 public:
  SavedGlState();
  ~SavedGlState();
  SavedGlState(const SavedGlState&) = delete;
  SavedGlState& operator=(const SavedGlState&) = delete;

 private:
  int texture_;
  int pack_buffer_;
  int unpack_buffer_;
  std::vector<int> settings_;
};

}  // namespace clview::interop
