add_test(NAME suite_passes_on_every_profile COMMAND glconform run --out profiles)
add_test(NAME suite_passes_on_the_reference COMMAND glconform run --driver reference --out reference)
add_test(NAME goldens_are_what_accept_would_write COMMAND glconform accept --check)
set_tests_properties(suite_passes_on_every_profile PROPERTIES PROCESSORS 2)
