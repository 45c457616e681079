# What other projects get: the installed files, the CMake and pkg-config packages, and the .deb.

set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(libraries easygl easygl_display)

# A project that includes this one has the same names as one that finds it installed.
add_executable(glconform::glconform ALIAS glconform)
include("${packaging}/GlconformSuite.cmake")
set_target_properties(easygl_display PROPERTIES EXPORT_NAME display)
set_target_properties(easygl PROPERTIES INTERFACE_INCLUDE_DIRECTORIES
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/renderer/include>")
foreach(library IN LISTS libraries)
  # So that they can go into a shared library, at no cost to the calls within them.
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET protected)
endforeach()

if(GLCONFORM_TESTS)
  # Never built here: it gives the linter a compile command.
  add_library(packaging_consumer OBJECT EXCLUDE_FROM_ALL "${packaging}/tests/consumer.c")
  target_link_libraries(packaging_consumer PRIVATE easygl::display)
endif()

option(GLCONFORM_INSTALL "Add the install rules" ${top_level})
if(NOT GLCONFORM_INSTALL)
  return()
endif()

# glconform looks for these relative to itself, so they do not follow GNUInstallDirs.
install(TARGETS glconform EXPORT glconform DESTINATION bin)
install(TARGETS glconform-player-easygl glconform-player-reference glconform-player-scene
  DESTINATION libexec/glconform)
install(DIRECTORY cases goldens DESTINATION share/glconform)

install(TARGETS ${libraries} EXPORT easygl INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY renderer/include/easygl TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(generated "${PROJECT_BINARY_DIR}/packaging")
foreach(package easygl glconform)
  set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/${package}")
  write_basic_package_version_file("${generated}/${package}-config-version.cmake"
    COMPATIBILITY SameMinorVersion)
  install(FILES "${generated}/${package}-config-version.cmake" DESTINATION "${folder}")
endforeach()
install(EXPORT easygl NAMESPACE easygl:: FILE easygl-config.cmake
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/easygl")
install(EXPORT glconform NAMESPACE glconform:: FILE glconform-targets.cmake
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/glconform")
install(FILES "${packaging}/glconform-config.cmake" "${packaging}/GlconformSuite.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/glconform")

# The .pc files say where things are relative to themselves, so an installation can be moved.
file(RELATIVE_PATH headers_from_pkgconfig
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(name easygl easygl-display)
  configure_file("${packaging}/${name}.pc.in" "${generated}/${name}.pc" @ONLY)
  install(FILES "${generated}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT "${generated}/glconform.1"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:glconform>" "-DVERSION=${PROJECT_VERSION}"
            "-DOUTPUT=${generated}/glconform.1" -P "${packaging}/ManPage.cmake"
    DEPENDS glconform "${packaging}/ManPage.cmake" "${packaging}/glconform.1.in" VERBATIM)
  add_custom_target(glconform-manual ALL DEPENDS "${generated}/glconform.1")
  install(FILES "${generated}/glconform.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
install(FILES "${packaging}/completion.bash" RENAME glconform
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(DIRECTORY docs/ ci/examples TYPE DOC)

if(top_level)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The glconform maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "Plays a suite of cases on offscreen GL, GL ES and WebGL contexts,
and tells which rule broke on which profile.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The player loads these at run time, where dpkg-shlibdeps does not see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libosmesa6, mesa-vulkan-drivers")
  include(CPack)
endif()
