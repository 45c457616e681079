foreach(part commands gate running)
  add_unit_test(test_cli_${part} SOURCES test_${part}.c installation.c LIBRARIES run_scratch)
  add_dependencies(test_cli_${part} glconform)
endforeach()
