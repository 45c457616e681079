/* Counts the allocations of the program that links it, and fails the one chosen. */
#pragma once

extern int allocations_until_failure; /* the nth from now fails; 0 for none */
extern int live_blocks;
