add_library(easygl_allocations OBJECT allocations.c)
target_include_directories(easygl_allocations PUBLIC .)
target_link_options(easygl_allocations INTERFACE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free)

foreach(topic console memory)
  add_unit_test(display_${topic}_test SOURCES ${topic}_test.c LIBRARIES easygl_display easygl_fixture)
  target_include_directories(display_${topic}_test PRIVATE ../../tests)
endforeach()
target_link_libraries(display_memory_test PRIVATE easygl_allocations)
