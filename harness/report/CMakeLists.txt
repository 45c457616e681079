pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_library(glconform_report STATIC
  blame.c causes.c changes.c csv.c excerpts.c failing.c failures.c features.c fields.c folder.c
  groups.c joining.c json_read.c json_write.c junit.c markdown.c merge.c missing.c numbers.c
  overview.c page.c results.c strays.c summary.c symptom.c terminal.c text.c traits.c)
file(GLOB page_files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS page/page.* page/*.js)
embed_files(glconform_report ${page_files})
target_compile_definitions(glconform_report PRIVATE GLCONFORM_VERSION="${PROJECT_VERSION}")
target_link_libraries(glconform_report
  PUBLIC glconform_judge glconform_suite glconform_image glconform_script
  PRIVATE PkgConfig::JANSSON PkgConfig::DEFLATE m)
