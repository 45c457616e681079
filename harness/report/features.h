/* What the cases of a run are compared by. A feature is a number, from one of four ranges in this
 * order: a trait, a rule that the case cites, a rule that it relies on, and a word of its name. */
#pragma once

#include "report/results.h"

typedef struct {
    guint trait_count;
    /* Cases without a rule are told apart by their file, which then counts as their rule. */
    guint rule_count;
    guint count;       /* of all features */
    guint *rule_of;    /* for each row: its main rule */
    GPtrArray *of_row; /* for each row: a GArray of guint, ascending */
} feature_table;

feature_table features_list(const results *run);
void features_clear(feature_table *table);

static inline guint cites_feature(const feature_table *table, guint rule) {
    return table->trait_count + rule;
}

/* A case relies on the rules that it cites, and on those whose `used_by` has one of its traits. */
static inline guint relies_feature(const feature_table *table, guint rule) {
    return table->trait_count + table->rule_count + rule;
}

static inline guint first_word_feature(const feature_table *table) {
    return relies_feature(table, table->rule_count);
}
