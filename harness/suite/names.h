/* The names of cases, and the globs that select them. */
#pragma once

#include <stdbool.h>

#define NAME_ADVICE \
    "is not a name: use up to 120 letters, digits, _, - and ., and do not end in .band"

/* For a name that a case file gives. It becomes part of a golden's path. */
bool name_is_valid(const char *name);

/* For the part of a name that comes from a file or folder: anything that reports, baselines and
 * globs can hold. */
bool name_suits_file(const char *name);

/* Whether some name that starts with `prefix` could match one of the NULL-terminated `globs`. */
bool globs_may_match(const char *const *globs, const char *prefix);
