#include "allocations.h"

#include <stdbool.h>
#include <stddef.h>

int allocations_until_failure;
int live_blocks;

static bool fails(void) {
    return allocations_until_failure > 0 && --allocations_until_failure == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
void __wrap_free(void *block);

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : (live_blocks++, __real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : (live_blocks++, __real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    return fails() ? NULL : (live_blocks += !block, __real_realloc(block, size));
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return fails() ? NULL : (live_blocks++, __real_aligned_alloc(alignment, size));
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)
