/* Counts the allocations of the program that links it, and fails the one chosen. */
#pragma once

#include <easygl/types.h>

extern int allocations_until_failure; /* the nth from now fails; 0 for none */
extern int live_blocks;

/* Calls `play` with the first allocation that `countdown` counts failing, then the second, and so
 * on until none is left. Each call must report the failure and leak nothing. */
void fail_each_in_turn(ez_status (*play)(void), int *countdown, int expected_at_least);
