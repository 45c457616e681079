#include "report/summary.h"

#include "report/text.h"
#include "report/traits.h"

#include <string.h>

enum {
    /* With fewer cases, some trait sets them apart by chance. */
    FEWEST_CASES = 3,
    /* A trait with which more cases pass than this, for each that fails, would mislead. */
    MOST_PASSING_FOR_EACH = 3,
    MOST_VALUES_LISTED = 16
};

/* A sentence tells of the cases that were joined for a reason, and not of the strays. */
static guint count_cases(const cell_group *group) {
    return group->rows->len - group->strays;
}

static void append_trait(GString *into, const char *trait) {
    if (trait_is_colour(trait)) {
        g_string_append_printf(into, "the expected colour %s", trait + strlen(TRAIT_COLOUR));
    } else {
        g_string_append_printf(into, "`%s`", trait);
    }
}

/* Of the traits that all its cases have, the one that the fewest passing cases have; of two equals,
 * the longer says more. Cases of one file expect the same colours, so those are no evidence here.
 */
static const char *sharpest_trait(const grouping *all, const cell_group *group, guint *passing) {
    const char *best = NULL;
    for (guint i = 0; i < group->common->len; i++) {
        guint feature = number_at(group->common, i), count = passing_with(all, feature);
        const char *trait = trait_text(all, feature);
        if (trait && !trait_is_colour(trait) &&
            (!best || count < *passing || (count == *passing && strlen(trait) > strlen(best)))) {
            best = trait;
            *passing = count;
        }
    }
    return best;
}

/* Whether the trait is a value of any verb, such as "format=Rg32". */
static bool is_value(const char *trait) {
    return trait && strchr(trait, '=') && !strchr(trait, ' ');
}

static void count_values(const grouping *all, guint row, GTree *counts) {
    for (guint i = 0; i < features_of(all, row)->len; i++) {
        char *trait = (char *)trait_text(all, number_at(features_of(all, row), i));
        if (is_value(trait)) {
            guint count = GPOINTER_TO_UINT(g_tree_lookup(counts, trait));
            g_tree_insert(counts, trait, GUINT_TO_POINTER(count + 1));
        }
    }
}

/* Whether the field, which is the start of `trait`, has a value with which nothing fails. */
static bool has_sound_value(GTree *failing, GTree *passing, const char *trait, size_t length) {
    g_autofree char *field = g_strndup(trait, length);
    for (GTreeNode *node = g_tree_lower_bound(passing, field);
         node && g_str_has_prefix(g_tree_node_key(node), field); node = g_tree_node_next(node)) {
        if (!g_tree_lookup(failing, g_tree_node_key(node))) {
            return true;
        }
    }
    return false;
}

/* A rule that is tried on many formats or functions often fails for some of them. Lists the values
 * of the field that account for the most cases, if each mostly fails and none is in all. */
static void append_values(GString *into, const grouping *all, const cell_group *group, guint rule) {
    g_autoptr(GTree) failing = g_tree_new((GCompareFunc)g_strcmp0);
    g_autoptr(GTree) passing = g_tree_new((GCompareFunc)g_strcmp0);
    for (guint i = 0; i < count_cases(group); i++) {
        count_values(all, number_at(group->rows, i), failing);
    }
    for (guint i = 0; i < passing_with(all, cites_feature(&all->features, rule)); i++) {
        count_values(all, number_at(all->passing[cites_feature(&all->features, rule)], i), passing);
    }
    g_autoptr(GString) best = g_string_new(NULL);
    guint best_cases = count_cases(group) * 3 / 4;
    for (GTreeNode *node = g_tree_node_first(failing); node;) {
        const char *first = g_tree_node_key(node);
        size_t field = strcspn(first, "=") + 1;
        g_autoptr(GString) list = g_string_new(NULL);
        guint cases = 0, values = 0;
        for (; node && strncmp(g_tree_node_key(node), first, field) == 0;
             node = g_tree_node_next(node)) {
            const char *trait = g_tree_node_key(node);
            guint count = GPOINTER_TO_UINT(g_tree_node_value(node));
            if (count < count_cases(group) &&
                count >= 2 * GPOINTER_TO_UINT(g_tree_lookup(passing, trait))) {
                g_string_append_printf(list, "%s%s", values++ ? ", " : "", trait + field);
                cases += count;
            }
        }
        if (cases > best_cases && has_sound_value(failing, passing, first, field) && values > 1 &&
            values <= MOST_VALUES_LISTED) {
            best_cases = cases;
            g_string_printf(best, "; it fails mostly where `%.*s` is one of %s", (int)field - 1,
                            first, list->str);
        }
    }
    g_string_append(into, best->str);
}

static const char *share_in_words(guint failing, guint passing) {
    return passing == 0 ? "every case" : failing > passing ? "most cases" : "some cases";
}

/* Drops a term without which the sentence would be the same. */
static condition shorten(const grouping *all, condition shared, guint failing) {
    const char *share = share_in_words(failing, count_passing(all, shared));
    for (int i = 0; shared.count > 1 && i < shared.count; i++) {
        guint passing = passing_with(all, shared.terms[i]);
        if (passing <= MOST_PASSING_FOR_EACH * failing &&
            g_str_equal(share_in_words(failing, passing), share)) {
            return (condition){{shared.terms[i]}, 1};
        }
    }
    return shared;
}

static bool append_condition(GString *into, const grouping *all, const cell_group *group) {
    guint failing = count_cases(group);
    condition said = shorten(all, group->shared, failing);
    guint passing = count_passing(all, said);
    bool is_of_traits = true;
    for (int i = 0; i < said.count; i++) {
        is_of_traits &= trait_text(all, said.terms[i]) != NULL;
    }
    if (!is_of_traits || passing > MOST_PASSING_FOR_EACH * failing) {
        guint with_trait = 0;
        const char *trait = sharpest_trait(all, group, &with_trait);
        if (trait && with_trait <= MOST_PASSING_FOR_EACH * failing) {
            g_string_append_printf(into, " in %s with ", share_in_words(failing, with_trait));
            append_trait(into, trait);
        }
        return passing == 0;
    }
    g_string_append_printf(into, " in %s with ", share_in_words(failing, passing));
    for (int i = 0; i < said.count; i++) {
        append_trait(g_string_append(into, i ? " and " : ""), trait_text(all, said.terms[i]));
    }
    return passing == 0;
}

bool append_where(GString *into, const grouping *all, const cell_group *group, guint rule) {
    if (group->shared.count) {
        return append_condition(into, all, group);
    }
    guint failing = count_cases(group), spared = all->passing_of[rule], passing = 0;
    bool of_one_rule = numbers_have(group->common, cites_feature(&all->features, rule));
    if (of_one_rule && spared == 0 && !group->seen.key) {
        g_string_append(into, failing > 1 ? " in every case of the rule" : "");
        return true;
    }
    const char *trait = failing >= FEWEST_CASES ? sharpest_trait(all, group, &passing) : NULL;
    if (trait && passing <= failing / 4) {
        g_string_append_printf(into, " in %s with ", share_in_words(failing, passing));
        append_trait(into, trait);
        return passing == 0;
    }
    if (!of_one_rule || group->seen.key) {
        return false;
    }
    g_string_append_printf(into, " in %u case%s of the rule, while %u pass%s", failing,
                           plural(failing), spared, spared == 1 ? "es" : "");
    if (failing >= FEWEST_CASES) {
        append_values(into, all, group, rule);
    }
    return failing >= 4 * spared;
}
