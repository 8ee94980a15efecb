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
  set(script ${PROJECT_SOURCE_DIR}/src/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${ARGN} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DFUNCTION=${function} -DFOLDER=${folder}
                             "-DFILES=${ARGN}" -P ${script})
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
