# Each NAME.cpp here becomes the libFuzzer program fuzz_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  file(STRINGS ${source} reads_images REGEX "#include \"io/")
  target_link_libraries(fuzz_${name} PRIVATE $<IF:$<BOOL:${reads_images}>,clview_io,clview_core>)
  if(CLVIEW_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Without libFuzzer it cannot link, but the linter still learns how to compile it.
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
