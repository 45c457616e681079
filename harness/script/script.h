/* A parsed script: a straight line of commands, checked against verbs.def. docs/protocol.md has the
 * syntax. */
#pragma once

#include "script/buffer.h"
#include "script/schema.h"

/* Longer scripts are refused. */
enum {
    SCRIPT_MAX_BYTES = 256 << 20,
    SCRIPT_MAX_COMMANDS = 2000000
};

typedef struct {
    script_verb_id verb;
    const void *args; /* the verb's `_args` struct */
} script_command;

typedef struct script script;

script *script_new(void);
void script_free(script *parsed);

/* Empties the script and keeps its memory for the next. */
void script_clear(script *parsed);

/* Parses one line, without its newline, and appends the command; an empty line or a `#` comment
 * adds none. On false, script_error names the cause and the script is as it was. */
bool script_add_line(script *parsed, const char *line, size_t length);

/* Clears the script and parses every line of `text`. On false, script_error starts with the line.
 */
bool script_parse(script *parsed, const char *text, size_t length);

const char *script_error(const script *parsed);

/* Replies number the commands from 1: commands[i] is number i + 1. */
const script_command *script_commands(const script *parsed);
int script_command_count(const script *parsed);

/* The resources that the script names: slots run from 0 to this count. */
int script_name_count(const script *parsed);

/* Parses a DATA value on its own. The bytes last until the script is cleared. */
bool script_parse_data(script *parsed, const char *text, size_t length, script_data *data);

/* Appends `text` as a quoted TEXT value. */
void script_write_text(buffer *line, const char *text, size_t length);

/* Appends a number in the fewest digits that give the same 32-bit float, or the same integer. */
void script_write_number(buffer *line, double value);

static inline int script_stride(const declaration_fields *declaration) {
    return declaration->has_stride ? declaration->stride : declaration->layout.size;
}
