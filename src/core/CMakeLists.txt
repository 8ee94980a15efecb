clview_layer(core clview_system)
