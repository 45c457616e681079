add_library(glconform_easygl_player STATIC)
target_link_libraries(glconform_easygl_player PUBLIC easygl)
include(display.cmake)
