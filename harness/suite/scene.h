/* `.scene` files as cases. docs/scenes.md has the format. */
#pragma once

#include "suite/plan.h"

/* The script that draws the scene, and the expectation that it matches `golden_name`. */
case_plan *scene_build(const char *path, const char *golden_name, GError **error);

typedef enum {
#define KEY(name, ...) SCENE_##name,
#define CHOICE KEY
#define FLAG(name) SCENE_##name,
#include "suite/scene_keys.def"
#undef KEY
#undef CHOICE
#undef FLAG
    SCENE_KEY_COUNT
} scene_key;

enum {
    SCENE_VERTEX_FORMATS = 5
};

/* A value as script text, ready to be put in a command. */
typedef struct {
    buffer text; /* empty while unset */
    int line;    /* where it was last given, or 0 */
    int choice;  /* the index among a choice's words; 1 for a flag that is true */
    int count;   /* how often it was given */
} scene_value;

typedef struct {
    const char *path;
    /* Texels append to their value. Each `spritedraw` appends a line: its texture index, a space,
     * and the other fields of the command. */
    scene_value values[SCENE_KEY_COUNT];
    scene_value vertices[SCENE_VERTEX_FORMATS]; /* those read in each format, as data */
} scene;

/* Fills `parsed`, which must be cleared whatever the result. `path` only names it in errors. */
bool scene_parse(scene *parsed, const char *path, const GPtrArray *lines, GError **error);
void scene_clear(scene *parsed);

/* The vertex elements of the scene's final format. */
const char *scene_layout(const scene *parsed);

case_plan *scene_plan(const scene *parsed, const char *golden_name, GError **error);
