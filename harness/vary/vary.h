/* Variations: other ways to play a case, which must not change what it expects. docs/variations.md
 * describes each. Safe to call from any thread. */
#pragma once

#include "judge/judge.h"

/* X(ID, name, narrowest scope, share, summary). The share is the percentage of cells that get the
 * variation in a default run. The summary completes "The case fails ...". */
#define VARIATIONS(X)                                                                       \
    X(NEAR_MISS, near_miss, SCOPE_XNA, 7,                                                   \
      "after a draw, batch or clear whose state was nearly the same")                       \
    X(UNRELATED, unrelated, SCOPE_XNA, 3,                                                   \
      "when unrelated resources are created, written, read and disposed between its draws") \
    X(AGAIN, again, SCOPE_XNA, 1, "when it is played a second time on the same device")     \
    X(BUFFERED, buffered, SCOPE_XNA, 1,                                                     \
      "when its user draws come from the middle of a buffer, or from a later stream")       \
    X(RESET, reset, SCOPE_XNA, 1, "when its back buffer comes from a reset")                \
    X(HOST, host, SCOPE_LIBEASYGL, 1, "when the host uses GL between its commands")         \
    X(SECOND_DEVICE, second_device, SCOPE_LIBEASYGL, 1,                                     \
      "when a second device draws between its commands")                                    \
    X(LOSS, loss, SCOPE_LIBEASYGL, 0, "when the context is lost and restored before it draws")

#define VARIATION_ID(id, ...) VARIATION_##id,
typedef enum {
    VARIATIONS(VARIATION_ID) VARIATION_COUNT
} variation;
#undef VARIATION_ID

/* One string literal, with a space before each name. */
#define VARIATION_NAME(id, name, ...) " " #name
#define VARIATION_NAMES VARIATIONS(VARIATION_NAME)

/* One bit for each variation. */
typedef unsigned variation_set;

const char *variation_name(variation which);
const char *variation_summary(variation which);

/* VARIATION_COUNT if there is none of this name. */
variation variation_find(const char *name);

/* Starts zeroed, which leaves the choice to variations_by_default. */
typedef struct {
    bool named;
    variation_set set;
    variation_set singled_out; /* those that were named one by one, and not by `all` */
} variation_choice;

/* Adds the NULL-terminated `names`, which may be NULL: variations, `all` or `none`. Returns the
 * first that is none of these, or NULL. */
const char *variation_choice_add(variation_choice *choice, const char *const *names);

/* One that was singled out and does not hold in this scope, or else VARIATION_COUNT. */
variation variation_choice_outside(const variation_choice *choice, scope_id scope);

/* Every choice that a variation makes follows from this, so a cell is varied alike in every run. */
typedef struct {
    const char *case_name;
    const greeting *player;
    scope_id scope;
} varied_cell;

/* What a default run plays of the cell: one variation, or none. */
variation_set variations_by_default(const varied_cell *cell);

typedef struct {
    case_plan *plan;
    const case_plan *plain;
    GArray *origins; /* int: for each command, its number in the plain plan, or 0 if it was added */
} varied_plan;

/* Returns false if the variation has nothing to change in this plan, or is not true of it, of the
 * scope or of the player. The result borrows from `plain`, which must outlast it. */
bool vary(variation which, const case_plan *plain, const varied_cell *cell, varied_plan *varied);
void varied_plan_clear(varied_plan *varied);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(varied_plan, varied_plan_clear)

/* A renderer may refuse a command that was added, which must then change nothing. Returns a copy of
 * the reply without those refusals, or NULL if it has none. */
reply *varied_reply_forgive(const varied_plan *varied, const reply *answer);

/* A copy of a reply to the plain plan, with its records numbered as in the varied one. */
reply *varied_reply_renumber(const varied_plan *varied, const reply *plain);
