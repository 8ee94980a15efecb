// GLFW 3.3's Wayland build crashes when it is asked for a cursor's shape on a machine with no mouse, and Dear ImGui
// asks as it starts. The linker sends its calls here (--wrap), and under that build it gets only the default arrow.
#include <GLFW/glfw3.h>

#include <string_view>

extern "C" GLFWcursor* __real_glfwCreateStandardCursor(int shape);

extern "C" GLFWcursor* __wrap_glfwCreateStandardCursor(int shape) {
  const std::string_view version = glfwGetVersionString();
  const bool may_crash = version.starts_with("3.3.") && version.contains("Wayland");
  return may_crash ? nullptr : __real_glfwCreateStandardCursor(shape);
}
