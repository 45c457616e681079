/* Ways to say the same, or less, in fewer commands. The shrinker tries each on each command. */
#pragma once

#include <glib.h>

/* A changed copy of `commands`, or NULL if the rewrite does not suit the command at `index`. The
 * copy need not be valid. */
typedef GPtrArray *rewrite(const GPtrArray *commands, unsigned index);

/* NULL-terminated. */
extern rewrite *const rewrites[];

/* A copy without `count` commands from `first` on. */
GPtrArray *copy_without(const GPtrArray *commands, unsigned first, unsigned count);
