add_library(scratch_cases STATIC scratch_cases.c)
target_link_libraries(scratch_cases PUBLIC glconform_suite PkgConfig::CMOCKA)

add_unit_test(test_lua_cases SOURCES test_lua_cases.c LIBRARIES scratch_cases)
add_unit_test(test_scenes SOURCES test_scenes.c LIBRARIES scratch_cases)
add_unit_test(test_shipped_cases SOURCES test_shipped_cases.c LIBRARIES scratch_cases)
