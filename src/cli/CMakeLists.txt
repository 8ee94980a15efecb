file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(clview ${sources})
target_link_libraries(clview PRIVATE clview_viewer third_party::cli11 third_party::csv third_party::json)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(options/command_line.cpp PROPERTIES COMPILE_OPTIONS -O1
                            COMPILE_DEFINITIONS CLVIEW_VERSION="${PROJECT_VERSION}")
