# This library is installed for other programs, so it links no other layer. The little that it uses of src/system is
# compiled into it.
clview_layer(interop)
add_library(clview::interop ALIAS clview_interop)
set(shared ../system/files/descriptor.cpp ../system/process/parallel.cpp)
target_sources(clview_interop PRIVATE ${shared})
# A program that links both libraries must be able to take just one copy of each.
set_source_files_properties(${shared} TARGET_DIRECTORY clview_interop clview_system
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(clview_interop PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(clview_interop PUBLIC cxx_std_17)
target_compile_definitions(clview_interop PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS)
set_target_properties(clview_interop PROPERTIES EXPORT_NAME interop POSITION_INDEPENDENT_CODE ON)

find_package(OpenCL REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
find_package(Threads REQUIRED)
target_link_libraries(clview_interop PRIVATE OpenCL::OpenCL OpenGL::OpenGL OpenGL::GLX OpenGL::EGL Threads::Threads
                      ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:third_party::vulkan>)
