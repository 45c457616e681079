add_unit_test(test_script SOURCES test_script.c LIBRARIES glconform_script)
