# Headers are included by folder: "script/script.h".
include_directories("${CMAKE_CURRENT_SOURCE_DIR}")
add_compile_definitions(_GNU_SOURCE)

add_subdirectory(script)
add_subdirectory(players/easygl)
if(EMSCRIPTEN)
  return()
endif()

pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)

add_subdirectory(players/reference)
add_subdirectory(image)
add_subdirectory(suite)
add_subdirectory(judge)
add_subdirectory(report)
add_subdirectory(run)
add_subdirectory(fuzz)
add_subdirectory(cli)
if(GLCONFORM_TESTS)
  add_subdirectory(tests)
endif()
