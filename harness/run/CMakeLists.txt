add_library(glconform_run STATIC lineup.c link.c locations.c process.c)
target_link_libraries(glconform_run PUBLIC PkgConfig::GLIB)
foreach(part report judge suite image script)
  if(TARGET glconform_${part})
    target_link_libraries(glconform_run PUBLIC glconform_${part})
  endif()
endforeach()
target_compile_definitions(glconform_run PRIVATE
  PLAYERS_FROM_PROGRAM="../libexec/glconform" DATA_FROM_PROGRAM="../share/glconform")
