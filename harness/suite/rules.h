/* The rules that the `rules.lua` of a folder states. */
#pragma once

#include "suite/sandbox.h"
#include "suite/suite.h"

/* Maps id to suite_rule *. It is empty if the folder has no rules.lua, and NULL on error. */
GHashTable *rules_load(sandbox *box, const char *folder, GError **error);
