#include "players/easygl/heap.h"

#include <malloc.h>
#include <string.h>

enum {
    JUNK = 0x3b,
    MOST_JUNK = 1 << 18,
};

static int failing_nth, allocations;
static bool is_players_own;

void heap_fail_nth(int nth) {
    failing_nth = nth;
    allocations = 0;
}

bool heap_stop_failing(void) {
    bool failed = failing_nth > 0 && allocations >= failing_nth;
    failing_nth = 0;
    return failed;
}

static bool fails(void) {
    return failing_nth > 0 && !is_players_own && ++allocations == failing_nth;
}

static void *litter(void *block, size_t size) {
    return block ? memset(block, JUNK, size < MOST_JUNK ? size : MOST_JUNK) : NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void __real_free(void *block), __wrap_free(void *block);

void __wrap_free(void *block) {
    __real_free(block ? litter(block, malloc_usable_size(block)) : NULL);
}

#define WRAP(name, ...)                                            \
    void *__real_##name(__VA_ARGS__), *__wrap_##name(__VA_ARGS__); \
    void *__wrap_##name(__VA_ARGS__)

WRAP(malloc, size_t size) {
    return fails() ? NULL : litter(__real_malloc(size), size);
}

WRAP(aligned_alloc, size_t alignment, size_t size) {
    return fails() ? NULL : litter(__real_aligned_alloc(alignment, size), size);
}

WRAP(calloc, size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

WRAP(realloc, void *block, size_t size) {
    return fails() ? NULL : __real_realloc(block, size);
}

WRAP(checked_realloc, void *block, size_t size) {
    is_players_own = true;
    block = __real_checked_realloc(block, size);
    is_players_own = false;
    return block;
}
// NOLINTEND(bugprone-reserved-identifier)
