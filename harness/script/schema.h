/* The tables of enums.def and verbs.def at run time. Safe to call from any thread. */
#pragma once

#include "script/buffer.h"
#include "script/verbs.h"

typedef struct {
    const char *text;
    int value;
} script_enum_value;

typedef struct {
    const char *name;
    const script_enum_value *values;
    int count;
} script_enum;

#define ENUM(name, ...) extern const script_enum xna_##name##_enum;
#define FLAGS ENUM
#include "script/enums.def"
#undef ENUM
#undef FLAGS

/* The spelling of `value`, or "?" if it has none. */
const char *script_enum_text(const script_enum *values, int value);

/* Appends every spelling, separated by commas. */
void script_enum_list(const script_enum *values, buffer *into);

/* Looks up `length` bytes of `text`, in any letter case. NULL if there is no such value. */
const script_enum_value *script_enum_find(const script_enum *values, const char *text,
                                          size_t length);

typedef enum {
    SCRIPT_BOOL,
    SCRIPT_INT,
    SCRIPT_BITS,
    SCRIPT_INT2,
    SCRIPT_INT3,
    SCRIPT_RECT,
    SCRIPT_COLOR,
    SCRIPT_FLOAT,
    SCRIPT_VEC2,
    SCRIPT_VEC3,
    SCRIPT_VEC4,
    SCRIPT_MATRIX,
    SCRIPT_INTS,
    SCRIPT_FLOATS,
    SCRIPT_TEXT,
    SCRIPT_TEXTS,
    SCRIPT_DATA,
    SCRIPT_LAYOUT,
    SCRIPT_CHOICE,
    SCRIPT_CHOICES,
    SCRIPT_SET,
    SCRIPT_NEW,
    SCRIPT_REF,
    SCRIPT_REFS,
    SCRIPT_TYPE_COUNT
} script_type;

typedef struct {
    const char *name;
    size_t name_length;
    script_type type;
    const script_enum *values; /* CHOICE, CHOICES and SET */
    const char *kinds;         /* NEW, REF and REFS: resource kinds, separated by spaces */
    bool required;
    const char *fallback; /* the default as script text, or NULL */
    const char *doc;
    const char *group; /* the GROUP it comes from, or NULL */
    size_t offset, has_offset;
} script_field;

typedef struct {
    const char *name;
    const char *doc;
} script_result;

typedef enum {
    SCRIPT_READS_NOTHING,
    SCRIPT_READS_PIXELS,
    SCRIPT_READS_BYTES,
    SCRIPT_READS_VALUES
} script_reading;

typedef struct {
    script_verb_id id;
    const char *name;
    size_t name_length;
    const char *doc;
    const script_field *fields; /* groups flattened */
    int field_count;
    const script_result *results;
    int result_count;
    script_reading reads;
    size_t args_size;
} script_verb;

const script_verb *script_verb_of(script_verb_id id);

/* Each returns NULL if there is no such name. */
const script_verb *script_find_verb(const char *name, size_t length);
const script_field *script_find_field(const script_verb *verb, const char *name, size_t length);

/* Appends an error about the unknown field `name`, with the fields that `verb` has. */
void script_unknown_field(const script_verb *verb, const char *name, size_t length, buffer *into);

/* A set of verbs; zero is the empty set. */
typedef struct {
    uint64_t bits[(VERB_COUNT + 63) / 64];
} script_verb_set;

static inline void script_verb_set_add(script_verb_set *set, script_verb_id id) {
    set->bits[id / 64] |= UINT64_C(1) << (id % 64);
}

static inline bool script_verb_set_has(const script_verb_set *set, script_verb_id id) {
    return (set->bits[id / 64] >> (id % 64)) & 1;
}
