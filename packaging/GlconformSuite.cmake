# glconform_add_suite(NAME
#   [GLOBS glob...] [CASES path] [GOLDENS folder] [PLAYER target-or-program [argument...]]
#   [PROFILES name...] [DRIVERS name...] [BASELINE file] [SKIPS file] [FLAKES file]
#   [OPTIONS option...])
#
# Registers one `glconform run` with CTest. Relative paths start at the current source folder, and
# the reports go to NAME-report in the current binary folder.
function(glconform_add_suite name)
  set(paths CASES GOLDENS BASELINE SKIPS FLAKES)
  cmake_parse_arguments(PARSE_ARGV 1 SUITE "" "${paths}" "GLOBS;PLAYER;PROFILES;DRIVERS;OPTIONS")
  if(SUITE_UNPARSED_ARGUMENTS OR SUITE_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "glconform_add_suite(${name}): unknown, or without a value: "
      ${SUITE_UNPARSED_ARGUMENTS} ${SUITE_KEYWORDS_MISSING_VALUES})
  endif()

  set(arguments ${SUITE_GLOBS} --out "${CMAKE_CURRENT_BINARY_DIR}/${name}-report")
  foreach(key IN LISTS paths)
    if(DEFINED SUITE_${key})
      string(TOLOWER "--${key}" option)
      get_filename_component(path "${SUITE_${key}}" ABSOLUTE)
      list(APPEND arguments ${option} "${path}")
    endif()
  endforeach()
  list(TRANSFORM SUITE_PROFILES PREPEND "--profile=")
  list(TRANSFORM SUITE_DRIVERS PREPEND "--driver=")

  if(DEFINED SUITE_PLAYER)
    list(POP_FRONT SUITE_PLAYER program)
    if(TARGET "${program}")
      set(program "$<TARGET_FILE:${program}>")
    endif()
    # glconform splits the command as a shell would.
    set(command "")
    foreach(word IN LISTS program SUITE_PLAYER)
      string(REPLACE "'" "'\\''" word "${word}")
      string(APPEND command "'${word}' ")
    endforeach()
    list(APPEND arguments --player "${command}")
  endif()

  add_test(NAME "${name}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND glconform::glconform run ${arguments} ${SUITE_PROFILES} ${SUITE_DRIVERS} ${SUITE_OPTIONS})
  set_tests_properties("${name}" PROPERTIES LABELS glconform)
endfunction()
