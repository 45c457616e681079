/* Strict readers for the tables that cases pass: what would be lost or misread is a Lua error. */
#pragma once

#include "suite/sandbox.h"

/* Raises an error if the table at `index` has a key that is not in `keys`, a list of words. */
void argument_check_keys(lua_State *lua, int index, const char *function, const char *keys);

/* The string field `key` of the table at `index`, which keeps it alive, or NULL if it is nil. */
const char *argument_string(lua_State *lua, int index, const char *key);

/* The length of the list at `index`. A hole or a named key is an error, since it would be lost. */
lua_Integer argument_list_length(lua_State *lua, int index, const char *what);

/* Calls `visit` for the string in the field `key`, or for each in its list. */
void argument_each_string(lua_State *lua, int index, const char *key,
                          void (*visit)(lua_State *lua, const char *text, void *context),
                          void *context);

/* Makes the function's one argument a table, where it was left out. */
void argument_table(lua_State *lua, const char *function);

/* Reads the list at `index`, which must hold exactly `count` numbers. */
void argument_numbers(lua_State *lua, int index, const char *what, double *numbers, int count);
