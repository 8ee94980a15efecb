find_package(GTest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(clview_test_support STATIC ${support})
target_include_directories(clview_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(clview_test_support PUBLIC clview_core GTest::gmock GTest::gtest)

# clview_unit_tests(LAYER): every .cpp in unit/LAYER becomes the program LAYER_tests.
function(clview_unit_tests layer)
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE clview_${layer} clview_test_support GTest::gtest_main)
    add_test(NAME unit.${layer} COMMAND ${layer}_tests)
  endif()
endfunction()

foreach(layer core io compute viewer)
  clview_unit_tests(${layer})
endforeach()
