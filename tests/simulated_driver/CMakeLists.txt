find_package(OpenGL REQUIRED COMPONENTS OpenGL)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(simulated_driver MODULE ${sources})
set_target_properties(simulated_driver PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(simulated_driver PRIVATE GL_GLEXT_PROTOTYPES)
target_link_libraries(simulated_driver PRIVATE clview_settings third_party::opencl third_party::fmt third_party::glfw
                      third_party::window_system OpenGL::OpenGL ${CMAKE_DL_LIBS})

# The end-to-end tests run both, on a display of their own.
add_executable(skip_a_step programs/skip_a_step.cpp)
target_link_libraries(skip_a_step PRIVATE clview_interop)
add_executable(bridge_tests programs/bridge_test.cpp)
target_link_libraries(bridge_tests PRIVATE clview_interop clview_test_support GTest::gtest)
