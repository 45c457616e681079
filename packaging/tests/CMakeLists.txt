# A project of someone else's, for ci/70-install.sh. It fetches glconform from FETCH_FROM if that is
# set, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

if(FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(glconform GIT_REPOSITORY "${FETCH_FROM}" GIT_TAG main)
  FetchContent_MakeAvailable(glconform)
else()
  find_package(easygl 0.1 REQUIRED)
  find_package(glconform 0.1 REQUIRED)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE easygl::display)
add_library(plugin SHARED consumer.c)
target_link_libraries(plugin PRIVATE easygl::display)

enable_testing()
add_test(NAME consumer COMMAND consumer)
glconform_add_suite(shipped PROFILES es30)
glconform_add_suite(own CASES own.lua PLAYER "${REFERENCE_PLAYER}")
glconform_add_suite(wrong CASES wrong.lua PROFILES gl33 DRIVERS llvmpipe)
set_tests_properties(wrong PROPERTIES PASS_REGULAR_EXPRESSION "FAIL: 1 failed")
