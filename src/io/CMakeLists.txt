clview_layer(io clview_core)
target_link_libraries(clview_io PRIVATE third_party::codecs)
clview_precompile(clview_io)
clview_embed(clview_io embedded_picture ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/assets/mars.png)
