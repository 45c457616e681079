# Fails unless the manual's listing is the example that the tests run.
file(READ "${ROOT}/docs/library.md" manual)
file(READ "${ROOT}/examples/triangle/triangle.c" example)
string(FIND "${manual}" "${example}" position)
if(position EQUAL -1)
  message(FATAL_ERROR "docs/library.md does not show examples/triangle/triangle.c as it is")
endif()
