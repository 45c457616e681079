/* The lines of a list that people edit: a baseline, or a file of skips or flakes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A mistake in an option, or in a file that one names. */
#define USAGE_ERROR (g_quark_from_static_string("glconform-usage"))

enum {
    LINES_MAX_BYTES = 64 << 20,
    LINES_MAX_COUNT = 1000000
};

/* Reads a file of at most LINES_MAX_BYTES. It may be a pipe. */
GString *lines_read_file(const char *path, GError **error);

/* Splits text at LF, CRLF or CR, and drops a byte-order mark. Returns strings. `path` is only for
 * messages. */
GPtrArray *lines_split(const char *bytes, size_t size, const char *path, GError **error);

/* The line without the space around it, or NULL if it is empty or a `#` comment. Free with g_free.
 */
char *lines_content(const char *line);
