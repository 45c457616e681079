pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
add_executable(triangle triangle.c)
target_link_libraries(triangle PRIVATE easygl::easygl PkgConfig::EGL)
