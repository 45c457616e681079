/* The failing cells of a run in groups, and what the passing cases say about them. The first groups
 * hold the cells of one rule and kind of symptom, or of one telling symptom. */
#pragma once

#include "report/features.h"
#include "report/numbers.h"
#include "report/symptom.h"

enum {
    MOST_TERMS = 2
};

/* Features that a case must all have. */
typedef struct {
    guint terms[MOST_TERMS];
    int count;
} condition;

/* One of the first groups, as it counts within a joined one. */
typedef struct {
    guint rule, failing;
} group_part;

typedef struct {
    symptom seen;     /* the gravest, and of those the first */
    GArray *cells;    /* cell_place */
    GArray *symptoms; /* symptom: one for each of those */
    GArray *rows;     /* guint; a case that fails in two ways may be there twice */
    GArray *common;   /* guint, ascending: the features that all those cases have */
    GArray *parts;    /* group_part */
    /* One bit for each column, modulo 64: where a case of it fails, and where one passes. */
    uint64_t fails_on, passes_on;
    condition shared; /* what it was joined by */
    double gain;      /* in bits, of having been joined */
    /* How many of the last rows only resemble the rest. `common` and `shared` leave them aside. */
    guint strays;
} cell_group;

typedef struct {
    results *run;
    GPtrArray *groups; /* cell_group *; NULL in place of one that joined another */

    feature_table features;
    GArray **passing;  /* for each feature: the rows that pass and have it; may be NULL */
    guint *passing_of; /* for each rule: how many cases pass that have it as their main one */
    guint played, passed, played_rules;
} grouping;

/* Groups the cells whose mark is among the bits of `wanted`. */
grouping *grouping_new(results *run, unsigned wanted);
void grouping_free(grouping *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(grouping, grouping_free)

/* Moves all of group `from` into group `into`. */
void grouping_join(grouping *all, guint into, guint from);

/* Joins groups where one condition explains them better than a fault for each. */
void grouping_join_by_features(grouping *all);

/* Joins a group to a larger one whose cases resemble its own more than chance explains. */
void grouping_join_strays(grouping *all);

/* What the symptoms and profiles of `group` say for joining `anchor`, in bits. -INFINITY forbids
 * it. */
double group_likeness(const cell_group *anchor, const cell_group *group);

bool row_meets(const grouping *all, guint row, condition wanted);

/* How many passing cases meet a condition, which must have a term. */
guint count_passing(const grouping *all, condition wanted);

static inline guint passing_with(const grouping *all, guint feature) {
    return all->passing[feature] ? all->passing[feature]->len : 0;
}

/* The pass that is added keeps a rule with one case from being the surest of all. */
static inline double share_failing(const grouping *all, guint rule, guint failing) {
    return failing / (failing + all->passing_of[rule] + 1.0);
}

static inline const GArray *features_of(const grouping *all, guint row) {
    return all->features.of_row->pdata[row];
}

/* NULL for a feature that is no trait. */
static inline const char *trait_text(const grouping *all, guint feature) {
    return feature < all->run->traits->len ? all->run->traits->pdata[feature] : NULL;
}

static inline guint rule_of(const grouping *all, guint row) {
    return all->features.rule_of[row];
}
