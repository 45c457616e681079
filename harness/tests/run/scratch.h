/* An empty folder for each test, which is the current folder while it runs. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

int scratch_enter(void **state);
int scratch_leave(void **state);

/* Makes the folders on the way. */
void write_file(const char *path, const char *text);

/* The text of a file that must exist. It lasts until the next call. */
const char *file_text(const char *path);

unsigned count_lines(const char *path);

static inline bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Waits for every process that the mock player noted in `pids` to end, and fails if one stays. */
void assert_no_player_left(void);

#define assert_holds(text, part) check_holds(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_holds(text, part, false, __FILE__, __LINE__)
void check_holds(const char *text, const char *part, bool wanted, const char *file, int line);
