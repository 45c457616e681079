#include "script/schema.h"

#include "script/span.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>
#include <strings.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#define VALUE(id, text) {text, XNA_##id},
#define BIT(id, text, bits) {text, bits},
#define ENUM(name, ...)                                             \
    static const script_enum_value name##_values[] = {__VA_ARGS__}; \
    const script_enum xna_##name##_enum = {#name, name##_values, COUNT(name##_values)};
#define FLAGS ENUM
#include "script/enums.def"

const char *script_enum_text(const script_enum *values, int value) {
    for (int i = 0; i < values->count; i++) {
        if (values->values[i].value == value) {
            return values->values[i].text;
        }
    }
    return "?";
}

void script_enum_list(const script_enum *values, buffer *into) {
    for (int i = 0; i < values->count; i++) {
        buffer_format(into, "%s%s", i ? ", " : "", values->values[i].text);
    }
}

const script_enum_value *script_enum_find(const script_enum *values, const char *text,
                                          size_t length) {
    for (int i = 0; i < values->count; i++) {
        const char *candidate = values->values[i].text;
        if (strlen(candidate) == length && strncasecmp(candidate, text, length) == 0) {
            return &values->values[i];
        }
    }
    return NULL;
}

/* verbs.def becomes one function for each group and verb, which adds its entries to `verb`. The
 * struct that holds them lies `base` bytes into the verb's arguments. */

static script_verb verbs[VERB_COUNT];
static script_field fields[1024];
static script_result results[256];
static int fields_used, results_used;

static const char REQUIRED[] = "";
#define OPTIONAL NULL
#define IDENTITY "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"

static void add_field(script_verb *verb, script_field field) {
    assert(fields_used < COUNT(fields));
    field.name_length = strlen(field.name);
    field.required = field.fallback == REQUIRED;
    field.fallback = field.required ? NULL : field.fallback;
    fields[fields_used++] = field;
    verb->field_count++;
}

static void add_result(script_verb *verb, script_result result) {
    assert(results_used < COUNT(results));
    results[results_used++] = result;
    verb->result_count++;
    verb->reads = SCRIPT_READS_VALUES;
}

#define ADD(type_, values_, kinds_, name_, fallback_, doc_)                  \
    add_field(verb, (script_field){.name = #name_,                           \
                                   .type = (type_),                          \
                                   .values = (values_),                      \
                                   .kinds = (kinds_),                        \
                                   .fallback = (fallback_),                  \
                                   .doc = (doc_),                            \
                                   .group = group,                           \
                                   .offset = base + offsetof(holder, name_), \
                                   .has_offset = base + offsetof(holder, has_##name_)});
#define FIELD(type, ...) ADD(SCRIPT_##type, NULL, NULL, __VA_ARGS__)
#define CHOICE(values, ...) ADD(SCRIPT_CHOICE, &xna_##values##_enum, NULL, __VA_ARGS__)
#define CHOICES(values, ...) ADD(SCRIPT_CHOICES, &xna_##values##_enum, NULL, __VA_ARGS__)
#define SET(values, ...) ADD(SCRIPT_SET, &xna_##values##_enum, NULL, __VA_ARGS__)
#define NEW(kind, ...) ADD(SCRIPT_NEW, NULL, kind, __VA_ARGS__)
#define REF(kinds, ...) ADD(SCRIPT_REF, NULL, kinds, __VA_ARGS__)
#define REFS(kinds, ...) ADD(SCRIPT_REFS, NULL, kinds, __VA_ARGS__)
#define USE(name, member) add_##name##_fields(verb, base + offsetof(holder, member), #name);
#define READS(what) verb->reads = SCRIPT_READS_##what;
#define RESULT(name, doc) add_result(verb, (script_result){#name, doc});
#define ADDER(type, ...)                                                        \
    static void add_##type(script_verb *verb, size_t base, const char *group) { \
        typedef type holder;                                                    \
        (void)sizeof(holder), (void)verb, (void)base, (void)group;              \
        __VA_ARGS__                                                             \
    }
#define GROUP(name, ...) ADDER(name##_fields, __VA_ARGS__)
#define NAMED_VERB(id, text, doc, ...) ADDER(id##_args, __VA_ARGS__)
#include "script/verbs.def"

static const struct {
    const char *name, *doc;
    size_t args_size;
    void (*add_entries)(script_verb *verb, size_t base, const char *group);
} definitions[] = {
#define GROUP(...)
#define NAMED_VERB(id, text, doc, ...) {text, doc, sizeof(id##_args), add_##id##_args},
#include "script/verbs.def"
};

static void build_verbs(void) {
    for (script_verb_id id = 0; id < VERB_COUNT; id++) {
        verbs[id] = (script_verb){.id = id,
                                  .name = definitions[id].name,
                                  .name_length = strlen(definitions[id].name),
                                  .doc = definitions[id].doc,
                                  .fields = fields + fields_used,
                                  .results = results + results_used,
                                  .args_size = definitions[id].args_size};
        definitions[id].add_entries(&verbs[id], 0, NULL);
    }
}

const script_verb *script_verb_of(script_verb_id id) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_verbs);
    return &verbs[id];
}

static bool same_name(const char *a, size_t a_length, const char *b, size_t b_length) {
    return a_length == b_length && a[0] == b[0] && memcmp(a, b, a_length) == 0;
}

const script_verb *script_find_verb(const char *name, size_t length) {
    for (const script_verb *verb = script_verb_of(0); verb < verbs + VERB_COUNT; verb++) {
        if (same_name(verb->name, verb->name_length, name, length)) {
            return verb;
        }
    }
    return NULL;
}

const script_field *script_find_field(const script_verb *verb, const char *name, size_t length) {
    for (int i = 0; i < verb->field_count; i++) {
        if (same_name(verb->fields[i].name, verb->fields[i].name_length, name, length)) {
            return &verb->fields[i];
        }
    }
    return NULL;
}

void script_unknown_field(const script_verb *verb, const char *name, size_t length, buffer *into) {
    buffer_format(into, "%s has no field '%.*s'; it has %s", verb->name,
                  SPAN_TEXT(((span){name, length})), verb->field_count ? "" : "none");
    for (int i = 0; i < verb->field_count; i++) {
        buffer_format(into, "%s%s", i ? ", " : "", verb->fields[i].name);
    }
}
