# Run by clview_embed: writes OUTPUT, a C++ function that returns the bytes of each of FILES by its path in FOLDER.
set(body "")
set(names "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name "${FOLDER}" "${path}")
  string(APPEND names "\"${name}\", ")
  file(SIZE "${path}" size)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND body "  if (file_name == \"${name}\") return {\"${escaped}\", ${size}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>
namespace clview {
std::string_view ${FUNCTION}(std::string_view file_name) {
${body}  throw std::logic_error(\"not embedded: \" + std::string(file_name));
}
std::vector<std::string_view> ${FUNCTION}_names() { return {${names}}; }
}
")
