/* Writes docs/verbs.md, to the file named, from the tables. */
#include "script/profiles.h"
#include "script/schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const type_names[SCRIPT_TYPE_COUNT] = {
    [SCRIPT_BOOL] = "bool",         [SCRIPT_INT] = "int",
    [SCRIPT_BITS] = "bits",         [SCRIPT_INT2] = "2 ints",
    [SCRIPT_INT3] = "3 ints",       [SCRIPT_RECT] = "rect",
    [SCRIPT_COLOR] = "color",       [SCRIPT_FLOAT] = "float",
    [SCRIPT_VEC2] = "2 floats",     [SCRIPT_VEC3] = "3 floats",
    [SCRIPT_VEC4] = "4 floats",     [SCRIPT_MATRIX] = "matrix",
    [SCRIPT_INTS] = "list of ints", [SCRIPT_FLOATS] = "list of floats",
    [SCRIPT_TEXT] = "text",         [SCRIPT_TEXTS] = "list of texts",
    [SCRIPT_DATA] = "data",         [SCRIPT_LAYOUT] = "layout",
    [SCRIPT_CHOICE] = "enum",       [SCRIPT_CHOICES] = "list of enums",
    [SCRIPT_SET] = "flags",         [SCRIPT_NEW] = "new resource",
    [SCRIPT_REF] = "resource",      [SCRIPT_REFS] = "list of resources",
};

static const script_enum *const enums[] = {
#define ENUM(name, ...) &xna_##name##_enum,
#define FLAGS ENUM
#include "script/enums.def"
};

static const char *const capability_docs[] = {
#define CAPABILITY(id, name, doc) doc,
#include "script/capabilities.def"
};

static void write_field(buffer *page, const script_field *field) {
    buffer_format(page, "| `%s` | %s", field->name, type_names[field->type]);
    if (field->values) {
        buffer_format(page, " [%s](#named-values)", field->values->name);
    } else if (field->kinds && *field->kinds) {
        buffer_format(page, ": %s", field->kinds);
    }
    const char *fallback = field->fallback ? field->fallback : "";
    buffer_format(page, " | %s | %s |\n",
                  field->required                ? "required"
                  : field->type == SCRIPT_MATRIX ? "identity"
                                                 : fallback,
                  field->doc);
}

static void write_verb(buffer *page, const script_verb *verb) {
    buffer_format(page, "\n### `%s`\n\n%s\n", verb->name, verb->doc);
    if (verb->field_count) {
        buffer_add_text(page, "\n| Field | Type | Default | Meaning |\n|-|-|-|-|\n");
    }
    for (int i = 0; i < verb->field_count; i++) {
        write_field(page, &verb->fields[i]);
    }
    if (verb->reads == SCRIPT_READS_VALUES) {
        buffer_add_text(page, "\n| Result | Meaning |\n|-|-|\n");
    } else if (verb->reads) {
        buffer_format(page, "\nAnswered with a `%s` record.\n",
                      verb->reads == SCRIPT_READS_PIXELS ? "pixels" : "bytes");
    }
    for (int i = 0; i < verb->result_count; i++) {
        buffer_format(page, "| `%s` | %s |\n", verb->results[i].name, verb->results[i].doc);
    }
}

static void write_capabilities(buffer *page) {
    buffer_add_text(page,
                    "\n## Capabilities\n\nA profile must have those marked `yes`, may have those "
                    "marked `may`, and must not have the rest.\n\n| Capability | Meaning |");
    for (int i = 0; i < PROFILE_COUNT; i++) {
        buffer_format(page, " %s |", gl_profiles[i].name);
    }
    buffer_add_text(page, "\n|-|-|");
    for (int i = 0; i < PROFILE_COUNT; i++) {
        buffer_add_text(page, "-|");
    }
    for (capability id = 0; id < CAPABILITY_COUNT; id++) {
        buffer_format(page, "\n| `%s` | %s |", capability_name(id), capability_docs[id]);
        for (int i = 0; i < PROFILE_COUNT; i++) {
            buffer_add_text(page, (gl_profiles[i].required >> id) & 1   ? " yes |"
                                  : (gl_profiles[i].optional >> id) & 1 ? " may |"
                                                                        : " |");
        }
    }
    buffer_add_text(page, "\n");
}

int main(int argc, char **argv) {
    buffer page = {0};
    buffer_add_text(
        &page, "# Verb reference\n\n"
               "Generated from `harness/script/verbs.def` by the build target "
               "`update_verb_docs`.\n[The protocol](protocol.md#requests) has the syntax of each "
               "type, and [Writing cases](writing-cases.md#commands) its form in Lua.\n\n"
               "## Verbs\n");
    for (script_verb_id id = 0; id < VERB_COUNT; id++) {
        write_verb(&page, script_verb_of(id));
    }
    buffer_add_text(&page, "\n## Named values\n\n| Type | Values |\n|-|-|\n");
    for (size_t i = 0; i < sizeof enums / sizeof(const script_enum *); i++) {
        buffer_format(&page, "| %s | ", enums[i]->name);
        script_enum_list(enums[i], &page);
        buffer_add_text(&page, " |\n");
    }
    write_capabilities(&page);

    FILE *file = argc == 2 ? fopen(argv[1], "w") : NULL;
    bool written = file && fputs(page.data, file) >= 0;
    written = file && fclose(file) == 0 && written;
    buffer_free(&page);
    if (!written) {
        perror("verb_docs OUTPUT.md");
    }
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
