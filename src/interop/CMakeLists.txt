clview_layer(interop clview_compute third_party::glad third_party::glfw third_party::window_system third_party::vulkan)
