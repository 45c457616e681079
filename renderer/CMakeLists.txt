file(GLOB sources CONFIGURE_DEPENDS device/*.c effects/*.c gl/*.c sprites/*.c)
file(GLOB shaders CONFIGURE_DEPENDS effects/*.glsl)

add_library(easygl STATIC ${sources})
add_library(easygl::easygl ALIAS easygl)
embed_files(easygl ${shaders})
target_include_directories(easygl PUBLIC include PRIVATE .)
target_link_libraries(easygl PRIVATE m)

# Vectorising the copies of small structs stalls each draw on stores that cannot be forwarded.
set_source_files_properties(device/draw.c device/state.c gl/draws.c gl/samplers.c gl/state.c
  PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")

# Only cglm's headers are used. A cross build gets that folder alone, never the host's other headers.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h NO_CMAKE_FIND_ROOT_PATH REQUIRED
  PATHS /usr/local/include /usr/include)
set(isolated "${CMAKE_CURRENT_BINARY_DIR}/dependencies")
file(MAKE_DIRECTORY "${isolated}")
file(CREATE_LINK "${CGLM_INCLUDE_DIR}/cglm" "${isolated}/cglm" SYMBOLIC)
target_include_directories(easygl SYSTEM PRIVATE "${isolated}")

add_subdirectory(display)
if(GLCONFORM_TESTS)
  add_subdirectory(tests)
endif()
