# add_unit_test(NAME SOURCES file... LIBRARIES target...) builds one cmocka program and registers
# it with CTest. The program sees the checkout as SOURCE_DIR and the build tree as BUILD_DIR.
function(add_unit_test name)
  if(NOT GLCONFORM_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${TEST_SOURCES})
  target_link_libraries(${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()
