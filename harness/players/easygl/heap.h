/* The renderer's heap, reached through the linker's --wrap. Memory that it does not ask to have
 * zeroed starts as junk, and what it frees ends so. The player's own allocations, through
 * checked_realloc, never fail. */
#pragma once

#include <stdbool.h>

/* Makes the renderer's `nth` allocation from now fail, counted from 1. */
void heap_fail_nth(int nth);

/* Ends that, and tells whether the renderer came so far. */
bool heap_stop_failing(void);
