add_library(easygl INTERFACE)
add_library(easygl::easygl ALIAS easygl)
target_include_directories(easygl INTERFACE include)

add_subdirectory(display)
