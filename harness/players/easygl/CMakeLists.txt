add_library(glconform_easygl_player STATIC
  capabilities.c heap.c player.c rig.c
  guard/call_rules.c guard/describe.c guard/disturb.c guard/draws.c guard/entry_points.c
  guard/enums.c guard/framebuffers.c guard/guard.c guard/identity.c guard/images.c guard/junk.c
  guard/objects.c guard/pipeline.c guard/programs.c guard/vertices.c
  verbs/context.c verbs/device.c verbs/effects.c verbs/faults.c verbs/geometry.c verbs/getters.c
  verbs/sprites.c verbs/state.c verbs/textures.c)
# The guard takes the signatures of the entry points from the renderer's list.
target_include_directories(glconform_easygl_player PUBLIC "${PROJECT_SOURCE_DIR}/renderer")
target_link_libraries(glconform_easygl_player PUBLIC easygl glconform_script)
target_link_options(glconform_easygl_player INTERFACE
  LINKER:--undefined=heap_fail_nth
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free
  LINKER:--wrap=checked_realloc)
include(display.cmake)

if(NOT EMSCRIPTEN)
  option(GLCONFORM_CHROMIUM "Also build the player for a browser; needs Emscripten" OFF)
  add_executable(glconform-player-easygl
    main.c hosts/chromium.c hosts/drivers.c hosts/egl.c hosts/osmesa.c)
  target_link_libraries(glconform-player-easygl PRIVATE glconform_easygl_player ${CMAKE_DL_LIBS})
  set_source_files_properties(hosts/chromium.c PROPERTIES
    COMPILE_DEFINITIONS "WITH_CHROMIUM=$<BOOL:${GLCONFORM_CHROMIUM}>")
  set_target_properties(glconform-player-easygl PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${GLCONFORM_PLAYER_DIR}")
endif()
add_subdirectory(browser)
