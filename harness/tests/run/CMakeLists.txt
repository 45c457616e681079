add_executable(mock_player mock_player.c)
target_link_libraries(mock_player PRIVATE glconform_script PkgConfig::GLIB)

add_library(run_scratch STATIC scratch.c)
target_link_libraries(run_scratch PUBLIC PkgConfig::GLIB PkgConfig::CMOCKA)
target_compile_definitions(run_scratch PUBLIC MOCK_PLAYER="$<TARGET_FILE:mock_player>")
add_dependencies(run_scratch mock_player)

foreach(part baseline link)
  add_unit_test(test_${part} SOURCES test_${part}.c LIBRARIES glconform_run run_scratch)
endforeach()
