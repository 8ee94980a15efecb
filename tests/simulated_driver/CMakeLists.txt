# It must not link libOpenGL, or it would hide a program that leaves GL out of the global scope.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(simulated_driver MODULE ${sources})
set_target_properties(simulated_driver PROPERTIES PREFIX "" UNITY_BUILD OFF
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(simulated_driver PRIVATE GL_GLEXT_PROTOTYPES)
target_link_libraries(simulated_driver PRIVATE clview_settings third_party::opencl third_party::fmt third_party::glfw
                      third_party::window_system ${CMAKE_DL_LIBS})

# The end-to-end tests run both, on a display of their own.
add_executable(skip_a_step programs/skip_a_step.cpp)
target_link_libraries(skip_a_step PRIVATE clview_viewer)
add_executable(bridge_tests programs/bridge_test.cpp programs/library_test.cpp)
target_link_libraries(bridge_tests PRIVATE clview_viewer clview_test_support GTest::gtest)
