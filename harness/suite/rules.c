#include "suite/rules.h"

#include "script/span.h"
#include "suite/arguments.h"
#include "suite/names.h"

static void rule_free(void *item) {
    suite_rule *unused = item;
    g_free((char *)unused->id);
    g_free((char *)unused->text);
    g_free(unused);
}

static const char *choice(lua_State *lua, const char *key, const char *choices) {
    const char *value = argument_string(lua, 2, key);
    if (!value || !list_has_word(choices, value)) {
        sandbox_fail(lua, "rule %s: %s is one of: %s", lua_tostring(lua, 1), key, choices);
    }
    return g_intern_string(value);
}

static int state_rule(lua_State *lua) {
    if (lua_getfield(lua, LUA_REGISTRYINDEX, "rules") == LUA_TNIL) {
        sandbox_fail(lua, "rule belongs in rules.lua");
    }
    GHashTable *rules = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    const char *id = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    argument_check_keys(lua, 2, "rule", "text scope evidence");
    if (!name_is_valid(id) || g_hash_table_contains(rules, id)) {
        sandbox_fail(lua, "rule '%s' %s", id, name_is_valid(id) ? "is stated twice" : NAME_ADVICE);
    }
    suite_rule stated = {.text = argument_string(lua, 2, "text"),
                         .scope = choice(lua, "scope", "xna easygl"),
                         .evidence = choice(lua, "evidence", "spec xna_image xna_api policy")};
    if (!stated.text || !*stated.text) {
        sandbox_fail(lua, "rule %s has no text", id);
    }
    stated.id = g_strdup(id);
    stated.text = g_utf8_make_valid(stated.text, -1);
    g_hash_table_insert(rules, (char *)stated.id, g_memdup2(&stated, sizeof stated));
    return 0;
}

GHashTable *rules_load(sandbox *box, const char *folder, GError **error) {
    g_autoptr(GHashTable) rules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, rule_free);
    g_autofree char *file = g_build_filename(folder, "rules.lua", NULL);
    lua_State *lua = sandbox_lua(box);
    lua_register(lua, "rule", state_rule);
    lua_pushlightuserdata(lua, rules);
    lua_setfield(lua, LUA_REGISTRYINDEX, "rules");
    bool loaded =
        !g_file_test(file, G_FILE_TEST_EXISTS) || sandbox_run_file(box, folder, file, error);
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "rules");
    return loaded ? g_steal_pointer(&rules) : NULL;
}
