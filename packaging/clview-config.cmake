# find_package(clview) gives the target clview::interop.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(OpenGL COMPONENTS OpenGL GLX EGL)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/clview-targets.cmake)
