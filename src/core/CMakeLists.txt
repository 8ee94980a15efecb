clview_layer(core clview_system)
target_link_libraries(clview_core PRIVATE third_party::muparser)

# The tests spend their time in these loops, so they are optimised even where the rest is not.
if(CLVIEW_SANITIZE)
  set_source_files_properties(image/image.cpp image/test_pattern.cpp reference/comparison.cpp reference/reference.cpp
                              PROPERTIES COMPILE_OPTIONS -O2)
endif()
