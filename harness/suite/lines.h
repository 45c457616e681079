/* The lines of a file that people edit: a scene, a baseline, a list of skips or flakes. */
#pragma once

#include "suite/input_error.h"

#include <stdbool.h>

enum {
    LINES_MAX_BYTES = 64 << 20,
    LINES_MAX_COUNT = 1000000
};

/* Reads a file of at most LINES_MAX_BYTES. It may be a pipe. */
GString *lines_read_file(const char *path, GError **error);

/* Splits text at LF, CRLF or CR, and drops a byte-order mark. Returns strings. `path` is only for
 * messages. */
GPtrArray *lines_split(const char *bytes, size_t size, const char *path, GError **error);

/* lines_read_file, then lines_split. */
GPtrArray *lines_load(const char *path, GError **error);

/* The line without the space around it, or NULL if it is empty or a `#` comment. Free with g_free.
 */
char *lines_content(const char *line);
