# One folder for each part of the harness.
file(GLOB folders CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(list_file IN LISTS folders)
  get_filename_component(folder "${list_file}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
