# Run by clview_embed: writes OUTPUT, a C++ function that returns the bytes of each of FILES by name.
set(body "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(SIZE "${path}" size)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND body "  if (file_name == \"${name}\") return {\"${escaped}\", ${size}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <stdexcept>
#include <string>
#include <string_view>
namespace clview {
std::string_view ${FUNCTION}(std::string_view file_name) {
${body}  throw std::logic_error(\"not embedded: \" + std::string(file_name));
}
}
")
