clview_layer(system third_party::fmt third_party::threads)

# The fuzz targets have their own allocate_pages.
set_source_files_properties(process/pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
