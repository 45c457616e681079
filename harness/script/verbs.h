/* The verbs of verbs.def as C: an id `VERB_clear` and a struct `clear_args` for each. A field that
 * was left out holds its default, or zero, and its `has_` flag is false. */
#pragma once

#include "script/values.h"

#define NAMED_VERB(id, ...) VERB_##id,
#define GROUP(...)
typedef enum {
#include "script/verbs.def"
    VERB_COUNT
} script_verb_id;

#define SCRIPT_MEMBER(type, name) \
    type name;                    \
    bool has_##name;
#define FIELD(type, name, fallback, doc) SCRIPT_MEMBER(script_value_##type, name)
#define CHOICE(values, name, fallback, doc) SCRIPT_MEMBER(xna_##values, name)
#define CHOICES(values, name, fallback, doc) SCRIPT_MEMBER(script_ints, name)
#define SET(values, name, fallback, doc) SCRIPT_MEMBER(int, name)
#define NEW(kind, name, fallback, doc) SCRIPT_MEMBER(script_name, name)
#define REF(kinds, name, fallback, doc) SCRIPT_MEMBER(script_name, name)
#define REFS(kinds, name, fallback, doc) SCRIPT_MEMBER(script_names, name)
#define USE(group, member) group##_fields member;
#define READS(what)
#define RESULT(name, doc)
#define GROUP(name, ...) \
    typedef struct {     \
        __VA_ARGS__      \
    } name##_fields;
/* C has no empty struct, and some verbs have no fields. */
#define NAMED_VERB(id, text, doc, ...) \
    typedef struct {                   \
        __VA_ARGS__                    \
        char unused;                   \
    } id##_args;
#include "script/verbs.def"
#undef SCRIPT_MEMBER
