# Built only where SDL2 is installed. It uses nothing of glconform's.
pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)
if(SDL2_FOUND)
  add_executable(sdl_player command.c main.c verbs.c)
  target_compile_definitions(sdl_player PRIVATE _GNU_SOURCE)
  target_link_libraries(sdl_player PRIVATE PkgConfig::SDL2)
endif()
