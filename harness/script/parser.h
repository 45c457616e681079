/* What the files of the parser share. */
#pragma once

#include "script/script.h"
#include "script/span.h"

typedef struct {
    const char *text;
    const char *kind;
} named_resource;

typedef struct block block;

struct script {
    buffer commands; /* script_command */
    buffer names;    /* named_resource, by slot */
    int *name_index; /* open addressing: slot + 1, or 0 */
    size_t name_index_size;
    named_resource created; /* by the line being parsed; named once that line is accepted */
    block *blocks;
    size_t bytes;
    buffer scratch;
    buffer error;
};

/* A copy that lasts until the script is cleared, aligned for any type and NUL-terminated. */
void *parser_keep(script *parsed, const void *bytes, size_t size);

/* Sets the error and returns false. */
bool parser_fail(script *parsed, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* SCRIPT_NULL if no resource has this name. */
int parser_find_name(const script *parsed, span name);
void parser_add_name(script *parsed, named_resource resource);

/* Parses `text` into `value`, which has the field's C type. */
bool parse_value(script *parsed, const script_field *field, span text, void *value);

/* Checks what no single field shows. */
bool check_command(script *parsed, const script_command *command);

bool parse_integer(script *parsed, span text, long long min, long long max, long long *value);
bool parse_float(script *parsed, span text, float *value);

/* Takes one quoted text off the start of `rest`. */
bool parse_text(script *parsed, span *rest, const char **text);
