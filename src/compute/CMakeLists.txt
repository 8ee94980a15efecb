clview_layer(compute clview_core third_party::opencl)
