clview_layer(compute clview_core third_party::opencl)
target_link_libraries(clview_compute PRIVATE third_party::json third_party::xxhash)
target_include_directories(clview_compute PUBLIC ${PROJECT_SOURCE_DIR}/kernels)
clview_precompile(clview_compute <CL/opencl.hpp>)

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/*.h)
clview_embed(clview_compute kernel_file ${PROJECT_SOURCE_DIR}/kernels ${kernels})
