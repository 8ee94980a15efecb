#include "compute/routine.hpp"

#include <array>
#include <set>

namespace clview {

std::vector<Routine> routines_of(Method method) {
  using enum Method;
  std::vector<Routine> routines;
#define CLVIEW_ADD_IF_USED(name, ...) \
  if (std::set{__VA_ARGS__}.contains(method)) routines.push_back(Routine::name);
  CLVIEW_BUILT_IN_ROUTINES(CLVIEW_ADD_IF_USED)
  return routines;
}

std::string file_of(Routine routine) {
#define CLVIEW_FILE_NAME(name, ...) #name ".cl",
  constexpr std::array files{CLVIEW_BUILT_IN_ROUTINES(CLVIEW_FILE_NAME)};
  return files.at(static_cast<int>(routine));
}

}  // namespace clview
