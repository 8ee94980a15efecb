add_library(clview_settings INTERFACE)
target_include_directories(clview_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(clview_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                       $<$<BOOL:${CLVIEW_WERROR}>:-Werror>)

# clview_layer(NAME LIBRARY...): every .cpp under this folder becomes the static library clview_NAME.
function(clview_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(clview_${name} STATIC ${sources})
  target_link_libraries(clview_${name} PUBLIC $<BUILD_INTERFACE:clview_settings> ${ARGN})
endfunction()

# clview_precompile(TARGET HEADER...): the headers that most of its files include are parsed once.
function(clview_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <filesystem> <fmt/format.h> <functional> <map>
                            <optional> <stop_token> <variant> ${ARGN})
endfunction()

# clview_embed(TARGET FUNCTION FOLDER FILE...): defines `std::string_view clview::FUNCTION(std::string_view file_name)`,
# where a name is a path in FOLDER, and FUNCTION_names(), which lists them.
function(clview_embed target function folder)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  foreach(path IN LISTS ARGN)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${folder} OUTPUT_VARIABLE name)
    string(APPEND names "\"${name}\", ")
    string(APPEND cases "  if (file_name == \"${name}\") {\n    static const unsigned char bytes[] = {\n"
           "#embed \"${path}\"\n    };\n    return {reinterpret_cast<const char*>(bytes), sizeof bytes};\n  }\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/src/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  # Both compilers have #embed in C++23, as an extension.
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -Wno-$<IF:$<CXX_COMPILER_ID:GNU>,c++26,c23>-extensions)
endfunction()
