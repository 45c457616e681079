foreach(topic console memory)
  add_unit_test(display_${topic}_test SOURCES ${topic}_test.c LIBRARIES easygl_display easygl_fixture)
  target_include_directories(display_${topic}_test PRIVATE ../../tests)
endforeach()
target_link_options(display_memory_test PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free)
