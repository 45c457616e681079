file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)

add_library(easygl_display STATIC ${sources})
add_library(easygl::display ALIAS easygl_display)
embed_files(easygl_display ${shaders} font.txt)
target_include_directories(easygl_display SYSTEM PRIVATE "${isolated}")
target_link_libraries(easygl_display PUBLIC easygl PRIVATE m)

if(GLCONFORM_TESTS)
  add_subdirectory(tests)
endif()
