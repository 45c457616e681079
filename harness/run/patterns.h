/* deqp-runner's skips and flakes: one unanchored regular expression a line. */
#pragma once

#include "suite/lines.h"

/* Adds the file's expressions to `patterns`, which frees them with g_regex_unref. */
bool patterns_read(GPtrArray *patterns, const char *path, GError **error);

/* Whether one matches the cell CASE@COLUMN, or the name of its case. */
bool patterns_match(const GPtrArray *patterns, const char *case_name, const char *column);
