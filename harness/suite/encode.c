/* Writes Lua values as script text. The script's parser then does the checking. */
#include "suite/builder.h"

#include "script/span.h"

enum {
    MAX_NESTING = 16
};

typedef struct {
    lua_State *lua;
    const script_field *field;
    buffer *line;
    bool has_items;
    const char *data_type, *written_data_type;
} encoder;

static _Noreturn void wrong_type(const encoder *to) {
    sandbox_fail(to->lua, "%s cannot take a %s (%s)", to->field->name, luaL_typename(to->lua, -1),
                 to->field->doc);
}

static void start_item(encoder *to) {
    if (to->has_items) {
        buffer_add(to->line, ",", 1);
    }
    to->has_items = true;
}

/* Players are promised the spelling of the tables, whatever the letter case given. */
static void add_word(const encoder *to, span word, char before) {
    const script_enum *values = to->field->values;
    if (to->field->type == SCRIPT_LAYOUT) {
        values = before == ':' ? &xna_element_format_enum : &xna_element_usage_enum;
    }
    size_t length = word.length;
    while (values == &xna_element_usage_enum && length && g_ascii_isdigit(word.start[length - 1])) {
        length--;
    }
    const script_enum_value *known = values ? script_enum_find(values, word.start, length) : NULL;
    buffer_add(to->line, known ? known->text : word.start, length);
    buffer_add(to->line, word.start + length, word.length - length);
}

static void add_words(encoder *to, span text) {
    start_item(to);
    const char *end = text.start + text.length;
    char before = ',';
    for (const char *at = text.start;; at++) {
        at += strspn(at, " ");
        span word = {at, 0};
        while (g_ascii_isalnum(*at) || (*at && strchr("_-.", *at))) {
            at++, word.length++;
        }
        add_word(to, word, before);
        at += strspn(at, " ");
        if (at == end) {
            return;
        }
        before = *at;
        if (!before || !strchr(",:@", before)) {
            sandbox_fail(to->lua, "%s: '%.*s' is not a name", to->field->name, SPAN_TEXT(text));
        }
        buffer_add(to->line, &before, 1);
    }
}

static void add_hex(buffer *line, span bytes) {
    buffer_add_text(line, "hex:");
    char *digits = buffer_extend(line, 2 * bytes.length);
    for (size_t i = 0; i < bytes.length; i++) {
        digits[2 * i] = "0123456789abcdef"[(uint8_t)bytes.start[i] >> 4];
        digits[2 * i + 1] = "0123456789abcdef"[bytes.start[i] & 15];
    }
}

static void add_string(encoder *to, int depth) {
    span text;
    text.start = lua_tolstring(to->lua, -1, &text.length);
    switch (to->field->type) {
    case SCRIPT_TEXT:
    case SCRIPT_TEXTS:
        start_item(to);
        script_write_text(to->line, text.start, text.length);
        break;
    case SCRIPT_DATA:
        if (depth == 0) {
            add_hex(to->line, text);
        } else if (list_has_word("u8 s8 u16 s16 u32 f16 f32", text.start)) {
            to->data_type = text.start;
        } else {
            sandbox_fail(to->lua, "%s: '%.*s' is not u8, s8, u16, s16, u32, f16 or f32",
                         to->field->name, SPAN_TEXT(text));
        }
        break;
    default:
        if (!to->field->values && !to->field->kinds && to->field->type != SCRIPT_LAYOUT) {
            wrong_type(to);
        }
        add_words(to, text);
    }
}

static void add_number(encoder *to) {
    if (to->field->kinds) {
        wrong_type(to);
    }
    start_item(to);
    if (to->data_type != to->written_data_type &&
        strcmp(to->data_type, to->written_data_type) != 0) {
        buffer_add_text(to->line, to->data_type);
        buffer_add(to->line, ":", 1);
    }
    to->written_data_type = to->data_type;
    script_write_number(to->line, lua_tonumber(to->lua, -1));
}

static void add_value(encoder *to, int depth) {
    lua_State *lua = to->lua;
    int type = lua_type(lua, -1);
    if (type == LUA_TNUMBER) {
        add_number(to);
    } else if (type == LUA_TSTRING) {
        add_string(to, depth);
    } else if (type == LUA_TBOOLEAN && to->field->type == SCRIPT_BOOL) {
        start_item(to);
        buffer_add_text(to->line, lua_toboolean(lua, -1) ? "true" : "false");
    } else if (type == LUA_TTABLE) {
        if (depth == MAX_NESTING || to->line->size > SCRIPT_MAX_BYTES) {
            sandbox_fail(lua, "%s nests more than %d deep or is over %d MiB", to->field->name,
                         MAX_NESTING, SCRIPT_MAX_BYTES >> 20);
        }
        for (lua_Integer i = 1, count = argument_list_length(lua, -1, to->field->name); i <= count;
             i++) {
            lua_rawgeti(lua, -1, i);
            add_value(to, depth + 1);
            lua_pop(lua, 1);
        }
    } else {
        wrong_type(to);
    }
}

void builder_encode(lua_State *lua, builder *building, const script_field *field) {
    luaL_checkstack(lua, MAX_NESTING + 4, NULL);
    encoder to = {lua, field, &building->line, false, "u8", "u8"};
    add_value(&to, 0);
}
