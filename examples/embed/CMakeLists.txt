# Copy this folder anywhere, then:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_CLVIEW_IS_INSTALLED && cmake --build build && build/embed
cmake_minimum_required(VERSION 4.4)
project(embed LANGUAGES CXX)

if(NOT TARGET clview::interop)  # it is there already when clview's own build includes this folder
  find_package(clview REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

add_executable(embed main.cpp)
target_compile_features(embed PRIVATE cxx_std_20)
target_link_libraries(embed PRIVATE clview::interop glfw OpenCL::OpenCL OpenGL::OpenGL)
