find_package(GTest REQUIRED)

add_library(clview_time_limit OBJECT support/time_limit.cpp)
target_link_libraries(clview_time_limit PRIVATE clview_settings GTest::gtest)

add_library(clview_test_support INTERFACE)
target_sources(clview_test_support INTERFACE $<TARGET_OBJECTS:clview_time_limit>)
target_include_directories(clview_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(clview_test_support INTERFACE clview_core GTest::gmock GTest::gtest)
# Optimising the tests' own code takes longer than it saves.
target_compile_options(clview_test_support INTERFACE -O0)

add_custom_target(unit_tests)

# clview_unit_tests(LAYER): every .cpp in unit/LAYER becomes the program LAYER_tests.
function(clview_unit_tests layer)
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE clview_${layer} clview_test_support GTest::gtest_main)
    clview_precompile(${layer}_tests <gmock/gmock.h>)
    add_dependencies(unit_tests ${layer}_tests)
    add_test(NAME unit.${layer} COMMAND ${layer}_tests)
    set_tests_properties(unit.${layer} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
  endif()
endfunction()

foreach(layer core io compute viewer)
  clview_unit_tests(${layer})
endforeach()

add_executable(build_every_kernel compilers/build_every_kernel.cpp)
target_link_libraries(build_every_kernel PRIVATE clview_compute)

add_subdirectory(simulated_driver)
add_subdirectory(fuzz)

# Debian's pytest, NumPy and Pillow are for its own Python, whatever comes first on the path.
find_program(CLVIEW_PYTHON python3 HINTS /usr/bin REQUIRED)
set(pytest ${CLVIEW_PYTHON} -B -m pytest -q -p no:cacheprovider --timeout 300 ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
# In two parts, since the window's tests mostly wait.
add_test(NAME e2e.window COMMAND ${pytest} -k test_window_)
add_test(NAME e2e.commands COMMAND ${pytest} -k "not test_window_")
set_tests_properties(e2e.window e2e.commands PROPERTIES ENVIRONMENT CLVIEW=$<TARGET_FILE:clview>)
