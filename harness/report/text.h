/* Puts users' text into each format so that it stays text. All take any bytes; NULL is empty. */
#pragma once

#include <glib.h>

/* Valid UTF-8 with no control character but LF and tab. */
void append_printable(GString *into, const char *text);

/* Printable, with `indent` before each line and LF after it. */
void append_indented(GString *into, const char *indent, const char *text);

/* For content, and for attributes in quotes. */
void append_xml(GString *into, const char *text);

/* On one line, fit for a table's cell. */
void append_markdown(GString *into, const char *text);

/* A string with its quotes. */
void append_json(GString *into, const char *text);

/* To the microsecond, whatever the locale. */
void append_seconds(GString *into, double seconds);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
