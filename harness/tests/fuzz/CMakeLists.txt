add_executable(faulty_reference faulty_reference.c)
target_link_libraries(faulty_reference PRIVATE glconform_reference)

add_unit_test(test_fuzz SOURCES test_fuzz.c LIBRARIES glconform_fuzz)
target_compile_definitions(test_fuzz PRIVATE FAULTY_REFERENCE="$<TARGET_FILE:faulty_reference>")
add_dependencies(test_fuzz faulty_reference)
