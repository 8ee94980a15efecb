clview_layer(viewer clview::interop clview_compute clview_io third_party::glad third_party::glfw
             third_party::wayland third_party::imgui third_party::json)
target_link_options(clview_viewer INTERFACE LINKER:--wrap=glfwCreateStandardCursor
                    LINKER:--undefined=__wrap_glfwCreateStandardCursor)
clview_precompile(clview_viewer <CL/opencl.hpp> <future>)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
clview_embed(clview_viewer embedded_shader ${PROJECT_SOURCE_DIR}/shaders ${shaders})
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/custom/*.cl)
clview_embed(clview_viewer example_kernel ${PROJECT_SOURCE_DIR}/assets/custom ${examples})
clview_embed(clview_viewer embedded_font ${ROBOTO_DIR} ${ROBOTO_DIR}/Roboto-Regular.ttf
             ${ROBOTO_DIR}/Roboto-Medium.ttf)
