include("${CMAKE_CURRENT_LIST_DIR}/glconform-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GlconformSuite.cmake")
