/* Golden images on disk. docs/goldens.md has the format.
 *
 * `NAME.png` is the picture. One that glconform wrote says so, and how it was made, in a tEXt chunk.
 * `NAME.band.png`, where there is one, is twice as high: the lowest right value of each channel
 * above the highest. */
#pragma once

#include "image/image.h"
#include "judge/reply.h"

#define GOLDEN_ERROR (g_quark_from_static_string("glconform-golden"))

/* From the strongest evidence to the weakest. */
typedef enum { GOLDEN_NONE, GOLDEN_OUTSIDE, GOLDEN_DERIVED, GOLDEN_CAPTURED } golden_origin;

/* "outside", "derived" or "captured"; NULL for GOLDEN_NONE. */
const char *golden_origin_name(golden_origin origin);

typedef struct golden_store golden_store;

/* The folder need not exist. The store may be shared between threads. */
golden_store *golden_store_new(const char *folder);
void golden_store_free(golden_store *unused);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(golden_store, golden_store_free)

/* The file of the golden `name`, which is an expectation's `text`. Free with g_free. */
char *golden_path(const golden_store *store, const char *name);

/* The names of all goldens in the folder, sorted. A band without its picture counts. */
GPtrArray *golden_list(const golden_store *store);

/* Deletes the picture and its band. */
bool golden_remove(golden_store *store, const char *name, GError **error);

typedef enum { GOLDEN_REFUSED, GOLDEN_UNCHANGED, GOLDEN_CREATED, GOLDEN_CHANGED } golden_change;

/* Makes the pixels of `command` in `answer` the golden `name`, atomically, and leaves files that
 * already match untouched. For GOLDEN_DERIVED `answer` is the reference's, with bands; a band too
 * loose to catch a half-pixel shift or a wrong colour is refused. A golden from outside is never
 * replaced. With `dry_run` nothing is written. */
golden_change golden_accept(golden_store *store, const char *name, const reply *answer, int command,
                            golden_origin origin, bool dry_run, GError **error);
