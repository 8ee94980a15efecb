file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(clview ${sources})
target_link_libraries(clview PRIVATE clview_io clview_interop third_party::cli11 third_party::json)
if(TARGET clview_viewer)
  target_link_libraries(clview PRIVATE clview_viewer)
endif()
foreach(command view verify devices)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${command}.cpp)
    set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS HAS_${command})
  endif()
endforeach()

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1
                            COMPILE_DEFINITIONS CLVIEW_VERSION="${PROJECT_VERSION}")
