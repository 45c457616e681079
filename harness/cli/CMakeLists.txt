file(GLOB commands CONFIGURE_DEPENDS "*_command.c")
add_executable(glconform main.c command.c player_options.c run_options.c ${commands})
target_link_libraries(glconform PRIVATE glconform_run)
if(TARGET glconform_fuzz)
  target_link_libraries(glconform PRIVATE glconform_fuzz)
endif()
target_compile_definitions(glconform PRIVATE GLCONFORM_VERSION="${PROJECT_VERSION}")
set_target_properties(glconform PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT TARGET glconform_report)
  set_target_properties(glconform glconform-player-scene PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The build tree has the layout of an installation.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/glconform")
foreach(folder cases goldens)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}"
       "${PROJECT_BINARY_DIR}/share/glconform/${folder}" SYMBOLIC)
endforeach()
add_dependencies(glconform glconform-player-scene)
