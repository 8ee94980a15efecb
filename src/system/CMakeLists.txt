clview_layer(system third_party::fmt third_party::threads)
