/* One fault seldom has a condition that all its cases meet, so some groups are left over once
 * groups are joined by conditions. Such a stray joins a larger group if most cases of both have a
 * feature that is rare among the passing ones. Lesser signs add to that, with weights that were
 * fitted to runs with two known faults each. docs/causes.md says how the result is measured. */
#include "report/groups.h"

#include "report/traits.h"

#include <math.h>

enum {
    /* Every two groups are compared, and among more than this many are alike by chance. */
    MOST_GROUPS = 64,
    /* A stray of a milder kind may have this many times the cases of the group that it joins. */
    MOST_TIMES_LARGER = 4
};

/* What a stray needs in a run with two faults, and what it gets for each lesser sign. */
static const double least_bits = 5;
static const double colour_bits = 1.3;     /* for showing the same wrong colours */
static const double same_rule_bits = 1;    /* for a main rule that both groups have */
static const double unsteady_bits = 1.5;   /* for cases that can pass, and so break no rule */
static const double indirect_bits = -0.3;  /* for being like another stray of the cause */
static const double word_weight = 0.3;     /* times the bits of a word in both their names */
static const double likeness_weight = 0.3; /* times group_likeness */
static const double size_weight = 0.2;     /* for each doubling of the larger group */
static const double share_weight = 0.2;    /* for each halving of the stray's share of its rule */

/* A feature that at least a quarter of a group's cases have. */
typedef struct {
    guint feature, cases;
} usual_feature;

typedef struct {
    guint index; /* among all groups */
    const cell_group *group;
    GArray *usual;       /* usual_feature, ascending */
    GHashTable *colours; /* a wrong colour → how many cells show it */
    guint home;          /* the candidate whose cause it belongs to, which may be itself */
} candidate;

static GArray *list_usual_features(const grouping *all, const cell_group *group) {
    g_autoptr(GArray) every = new_numbers();
    for (guint i = 0; i < group->rows->len; i++) {
        const GArray *features = features_of(all, number_at(group->rows, i));
        g_array_append_vals(every, features->data, features->len);
    }
    numbers_sort(every);
    GArray *usual = g_array_new(false, false, sizeof(usual_feature));
    for (guint i = 0; i < every->len;) {
        usual_feature each = {number_at(every, i), 0};
        for (; i < every->len && number_at(every, i) == each.feature; i++) {
            each.cases++;
        }
        g_array_append_vals(usual, &each, each.cases * 4 >= group->rows->len);
    }
    return usual;
}

static guint count_of(GHashTable *counts, const void *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static GHashTable *count_colours(const cell_group *group) {
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->symptoms->len; i++) {
        const char *colour = g_array_index(group->symptoms, symptom, i).wrong_colour;
        if (colour) {
            g_hash_table_insert(counts, (char *)colour,
                                GUINT_TO_POINTER(count_of(counts, colour) + 1));
        }
    }
    return counts;
}

/* The share of their cells in which the two show the same wrong colours. */
static double colour_overlap(const candidate *larger, const candidate *stray) {
    double overlap = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, stray->colours);
    for (void *colour = NULL; g_hash_table_iter_next(&each, &colour, NULL);) {
        overlap += fmin((double)count_of(stray->colours, colour) / stray->group->cells->len,
                        (double)count_of(larger->colours, colour) / larger->group->cells->len);
    }
    return overlap;
}

/* The bits of the best feature that the two share, and of the best word in their names. Those of
 * a feature say how much likelier it makes a case to be the stray's than to pass. */
static double shared_bits(const grouping *all, const candidate *larger, const candidate *stray) {
    double own = stray->group->rows->len, passing = all->passed, best = 0, word = 0;
    for (guint i = 0, k = 0; i < larger->usual->len && k < stray->usual->len;) {
        usual_feature theirs = g_array_index(larger->usual, usual_feature, i);
        usual_feature ours = g_array_index(stray->usual, usual_feature, k);
        i += theirs.feature <= ours.feature;
        k += ours.feature <= theirs.feature;
        if (ours.feature != theirs.feature) {
            continue;
        }
        double share = ours.cases / own * theirs.cases / larger->group->rows->len;
        double others = passing_with(all, ours.feature) + 1.0;
        const char *trait = trait_text(all, ours.feature);
        if (ours.feature >= first_word_feature(&all->features)) {
            word = fmax(word, share * log2((passing + 1) / others));
        } else if (!trait || !trait_is_colour(trait)) {
            double lift = ours.cases / (ours.cases + others) * (own + passing) / own;
            best = fmax(best, share * log2(lift));
        }
    }
    return best + word_weight * word;
}

/* A group is the likelier a fault of its own, the more of a rule's cases it has. */
static double rule_bits(const grouping *all, const cell_group *larger, const cell_group *stray) {
    g_autoptr(GHashTable) rules = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < larger->parts->len; i++) {
        g_hash_table_add(rules, GUINT_TO_POINTER(g_array_index(larger->parts, group_part, i).rule));
    }
    double share = 0;
    bool shares_a_rule = false;
    for (guint i = 0; i < stray->parts->len; i++) {
        group_part part = g_array_index(stray->parts, group_part, i);
        share = fmax(share, share_failing(all, part.rule, part.failing));
        shares_a_rule |= g_hash_table_contains(rules, GUINT_TO_POINTER(part.rule));
    }
    return (shares_a_rule ? same_rule_bits : 0) - share_weight * log2(share);
}

static double evidence(const grouping *all, const candidate *larger, const candidate *stray) {
    const cell_group *theirs = larger->group, *ours = stray->group;
    /* A crash must not disappear under a wrong picture, nor lend its kind to many of them. The
     * features of a case that can pass say too little of the fault to draw others in. */
    if (theirs->seen.is_key_loose || ours->seen.kind < theirs->seen.kind ||
        ours->rows->len > theirs->rows->len * MOST_TIMES_LARGER) {
        return -INFINITY;
    }
    return shared_bits(all, larger, stray) + colour_bits * colour_overlap(larger, stray) +
           rule_bits(all, theirs, ours) + likeness_weight * group_likeness(theirs, ours) +
           size_weight * log2(theirs->rows->len) + (ours->seen.is_key_loose ? unsteady_bits : 0);
}

/* Each goes to the cause of the earlier one that it is most like. Returns how many stay. */
static guint choose_homes(candidate *candidates, guint count, const double *bits, double least) {
    guint homes = 0;
    for (guint i = 0; i < count; i++) {
        double most = least;
        candidates[i].home = i;
        for (guint k = 0; k < i; k++) {
            double tried = bits[i * count + k] + (candidates[k].home == k ? 0 : indirect_bits);
            candidates[i].home = tried > most ? candidates[k].home : candidates[i].home;
            most = fmax(tried, most);
        }
        homes += candidates[i].home == i;
    }
    return homes;
}

/* Steady groups come first, and then the gravest and the largest. */
static int likeliest_home_first(const void *a, const void *b) {
    const cell_group *first = ((const candidate *)a)->group;
    const cell_group *second = ((const candidate *)b)->group;
    return first->seen.is_key_loose != second->seen.is_key_loose
               ? first->seen.is_key_loose - second->seen.is_key_loose
           : first->seen.kind != second->seen.kind ? (int)first->seen.kind - (int)second->seen.kind
                                                   : (int)second->rows->len - (int)first->rows->len;
}

static void take_in(grouping *all, guint into, guint stray) {
    cell_group *group = all->groups->pdata[into];
    GArray *common = g_array_copy(group->common);
    group->strays += ((cell_group *)all->groups->pdata[stray])->rows->len;
    grouping_join(all, into, stray);
    g_array_unref(group->common);
    group->common = common;
}

void grouping_join_strays(grouping *all) {
    g_autoptr(GArray) listed = g_array_new(false, false, sizeof(candidate));
    for (guint i = 0; i < all->groups->len; i++) {
        candidate each = {.index = i, .group = all->groups->pdata[i]};
        g_array_append_vals(listed, &each, each.group != NULL);
    }
    guint count = listed->len;
    if (count < 2 || count > MOST_GROUPS) {
        return;
    }
    g_array_sort(listed, likeliest_home_first);
    candidate *candidates = &g_array_index(listed, candidate, 0);
    g_autofree double *bits = g_malloc_n(count, count * sizeof *bits);
    for (guint i = 0; i < count; i++) {
        candidates[i].usual = list_usual_features(all, candidates[i].group);
        candidates[i].colours = count_colours(candidates[i].group);
        for (guint k = 0; k < i; k++) {
            bits[i * count + k] = evidence(all, &candidates[k], &candidates[i]);
        }
    }
    /* The more faults a run has, the likelier two of them are alike by chance. */
    for (guint faults = 0, found = 2; found > faults;) {
        faults = found;
        found = choose_homes(candidates, count, bits, least_bits + log2(faults / 2.0));
    }
    for (guint i = 0; i < count; i++) {
        if (candidates[i].home != i) {
            take_in(all, candidates[candidates[i].home].index, candidates[i].index);
        }
        g_array_unref(candidates[i].usual);
        g_hash_table_unref(candidates[i].colours);
    }
}
