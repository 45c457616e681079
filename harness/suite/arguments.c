#include "suite/arguments.h"

#include "script/span.h"

#include <math.h>

void argument_table(lua_State *lua, const char *function) {
    if (lua_gettop(lua) == 0) {
        lua_newtable(lua);
    }
    if (lua_gettop(lua) > 1 || !lua_istable(lua, 1)) {
        sandbox_fail(lua, "%s takes one table of fields", function);
    }
}

void argument_check_keys(lua_State *lua, int index, const char *function, const char *keys) {
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || !list_has_word(keys, lua_tostring(lua, -2))) {
            sandbox_fail(lua, "%s has no field '%s'; it has: %s", function,
                         luaL_tolstring(lua, -2, NULL), keys);
        }
    }
}

const char *argument_string(lua_State *lua, int index, const char *key) {
    int type = lua_getfield(lua, index, key);
    if (type != LUA_TSTRING && type != LUA_TNIL) {
        sandbox_fail(lua, "%s is a %s, not a string", key, lua_typename(lua, type));
    }
    const char *text = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return text;
}

lua_Integer argument_list_length(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, index), count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        count++;
    }
    if (count != length) {
        sandbox_fail(lua, "%s is not a plain list: it has a nil item or a named key", what);
    }
    return length;
}

void argument_each_string(lua_State *lua, int index, const char *key,
                          void (*visit)(lua_State *lua, const char *text, void *context),
                          void *context) {
    int type = lua_getfield(lua, index, key);
    int value = lua_gettop(lua);
    lua_Integer count =
        type == LUA_TTABLE ? argument_list_length(lua, value, key) : type != LUA_TNIL;
    for (lua_Integer i = 1; i <= count; i++) {
        if ((type == LUA_TTABLE ? lua_rawgeti(lua, value, i) : type) != LUA_TSTRING) {
            sandbox_fail(lua, "%s takes a name or a list of names", key);
        }
        visit(lua, lua_tostring(lua, -1), context);
        lua_settop(lua, value);
    }
    lua_pop(lua, 1);
}

void argument_numbers(lua_State *lua, int index, const char *what, double *numbers, int count) {
    bool valid = lua_istable(lua, index) && lua_rawlen(lua, index) == (size_t)count;
    for (int i = 0; valid && i < count; i++) {
        valid = lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(lua, -1);
        valid = valid && isfinite(numbers[i]);
        lua_pop(lua, 1);
    }
    if (!valid) {
        sandbox_fail(lua, "%s takes a list of %d finite numbers", what, count);
    }
}
