/* What the parsers of greetings and replies share. */
#pragma once

#include "judge/reply.h"
#include "script/span.h"

/* Takes the line that starts at `*offset`, without its ending, and moves `*offset` past it. */
parse_result take_line(const char *bytes, size_t size, size_t *offset, span *line, GError **error);

/* Sets an error that quotes `line`, which may hold any bytes. Returns PARSE_BROKEN. */
parse_result broken_line(GError **error, const char *problem, span line);

/* A copy as valid UTF-8 without control characters, safe to print. Free with g_free. */
char *printable_text(span text);
