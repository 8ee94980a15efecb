# They are built with the tests, which run them.
find_package(OpenCL REQUIRED)
add_executable(minimal_gl_sharing minimal_gl_sharing.cpp)
target_link_libraries(minimal_gl_sharing PRIVATE clview_settings glad third_party::glfw third_party::window_system
                      OpenCL::OpenCL ${CMAKE_DL_LIBS})

add_subdirectory(embed)
