/* One line of a script, split into its verb and fields. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_FIELDS = 64
};

typedef struct {
    int number;
    const char *verb;
    int field_count;
    char *keys[MAX_FIELDS], *values[MAX_FIELDS];
    bool used[MAX_FIELDS];
} command;

/* Splits `line` in place. None of this player's verbs has a text field, so spaces separate all. */
void command_split(command *into, char *line, int number);

/* The value of a field, or `fallback` if it was left out. Marks the field as used. */
const char *field(command *from, const char *key, const char *fallback);

bool field_is(command *from, const char *key, const char *fallback, const char *value);

/* Reads a comma-separated field into `numbers`. False if it was left out. */
bool field_numbers(command *from, const char *key, float *numbers, int count);

/* The position of the field's value in the NULL-terminated `names`, or -1. */
int field_choice(command *from, const char *key, const char *fallback, const char *const *names);

/* Unpacks a data field. Free with free(). */
uint8_t *field_data(command *from, const char *key, size_t *size);

/* A field that nothing asked for, or NULL. The player must not pretend to have played it. */
const char *unused_field(const command *from);
