add_unit_test(test_reply SOURCES test_reply.c LIBRARIES glconform_judge scratch_cases)
add_unit_test(test_judge SOURCES test_judge.c LIBRARIES glconform_judge scratch_cases)
add_unit_test(test_golden SOURCES test_golden.c LIBRARIES glconform_judge scratch_cases)
