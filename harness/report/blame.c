#include "report/blame.h"

#include "report/traits.h"

#include <math.h>
#include <string.h>

enum {
    /* Each suspect is compared with this many others, so that the time stays linear. */
    MOST_SUSPECTS_COMPARED = 64
};

/* A trait fits by the share of the failing cases that have it, times the share of its cases that
 * fail. */
static const double least_fit = 0.2;
/* A rule whose id is all in that trait weighs as much as one with 2^3 times its failures. */
static const double word_weight = 3;
/* What a failing case counts for another rule that it cites, if that fails in no plainer case. */
static const double cited_weight = 0.5;
/* What it counts for its main rule, if it relies on another that fails in a plainer case. */
static const double explained_weight = 0.25;

/* The cases of a group that have one main rule. */
typedef struct {
    const guint *rows;
    guint count;
    guint fewest_traits; /* those of its plainest case */
    guint relying;       /* of the cases of the group, those that rely on this rule */
    double failures;     /* of all the group's cases, by what each counts for this rule */
    double blame;
} suspect;

static int by_rule(const void *a, const void *b, void *all) {
    return (int)rule_of(all, *(const guint *)a) - (int)rule_of(all, *(const guint *)b);
}

static int most_blamed_first(const void *a, const void *b) {
    const suspect *first = a, *second = b;
    return (first->blame < second->blame) - (first->blame > second->blame);
}

static const suite_rule *main_rule(const grouping *all, guint row) {
    return results_case(all->run, row)->rules[0];
}

/* The rules of an area are stated from the simplest on, and the later ones stand on the earlier. */
static guint count_simpler(const grouping *all, const GArray *suspects, const suite_rule *rule) {
    guint count = 0;
    for (guint i = 0; rule && i < MIN(suspects->len, MOST_SUSPECTS_COMPARED); i++) {
        const suite_rule *other = main_rule(all, g_array_index(suspects, suspect, i).rows[0]);
        count += other && other->order < rule->order &&
                 strncmp(other->id, rule->id, strcspn(rule->id, ".") + 1) == 0;
    }
    return count;
}

/* The trait that best tells the cases from the passing ones, or "" if none does it well. */
static const char *best_trait(const grouping *all, const GArray *rows) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const char *best = "";
    double best_fit = least_fit;
    for (guint i = 0; i < rows->len; i++) {
        const GArray *own = results_case(all->run, number_at(rows, i))->traits;
        for (guint k = 0; own && k < own->len; k++) {
            guint trait = number_at(own, k);
            guint count =
                GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(trait))) + 1;
            g_hash_table_insert(counts, GUINT_TO_POINTER(trait), GUINT_TO_POINTER(count));
            const char *text = all->run->traits->pdata[trait];
            double fit = (double)count / rows->len * count / (count + passing_with(all, trait));
            if (fit > best_fit || (fit == best_fit && strlen(text) > strlen(best))) {
                best = text;
                best_fit = fit;
            }
        }
    }
    return best;
}

/* The share of the words of a rule's id that the trait has too, as `fog` is in effect.fog. */
static double share_of_words(const suite_rule *rule, const char *trait) {
    g_auto(GStrv) words = g_strsplit_set(rule ? rule->id : "?", "._", 0);
    g_auto(GStrv) others = g_strsplit_set(trait, " ._=<>", 0);
    guint shared = 0;
    for (char **word = words; *word; word++) {
        shared += g_strv_contains((const char *const *)others, *word);
    }
    return (double)shared / MAX(g_strv_length(words), 1);
}

static guint count_traits(const grouping *all, guint row) {
    const GArray *traits = results_case(all->run, row)->traits;
    return traits ? traits->len : 0;
}

/* `rows` are sorted by their main rule. The suspects with the most cases come first. */
static GArray *list_suspects(const grouping *all, const GArray *rows) {
    GArray *suspects = g_array_new(false, false, sizeof(suspect));
    for (guint i = 0; i < rows->len;) {
        suspect each = {.rows = &g_array_index(rows, guint, i), .fewest_traits = G_MAXUINT};
        for (; i < rows->len && rule_of(all, number_at(rows, i)) == rule_of(all, *each.rows); i++) {
            each.fewest_traits = MIN(each.fewest_traits, count_traits(all, number_at(rows, i)));
            each.count++;
        }
        each.blame = each.count;
        g_array_append_val(suspects, each);
    }
    g_array_sort(suspects, most_blamed_first);
    return suspects;
}

/* A rule explains a failure only if it fails in a plainer case, since a case of its own that does
 * more may fail for what it does besides. `of_feature` has the suspects by their reliance. */
static void count_failure(const grouping *all, GHashTable *of_feature, guint row) {
    const GArray *features = features_of(all, row);
    suspect *own = g_hash_table_lookup(
        of_feature, GUINT_TO_POINTER(relies_feature(&all->features, rule_of(all, row))));
    bool is_explained = false;
    for (guint i = 0; i < features->len; i++) {
        suspect *relied = g_hash_table_lookup(of_feature, GUINT_TO_POINTER(number_at(features, i)));
        if (!relied) {
            continue;
        }
        relied->relying++;
        guint rule = rule_of(all, *relied->rows);
        if (relied == own) {
            continue;
        }
        if (relied->fewest_traits < count_traits(all, row)) {
            relied->failures++;
            is_explained = true;
        } else if (numbers_have(features, cites_feature(&all->features, rule))) {
            relied->failures += cited_weight;
        }
    }
    own->failures += is_explained ? explained_weight : 1;
}

static guint reliance_of(const grouping *all, const suspect *each) {
    return relies_feature(&all->features, rule_of(all, *each->rows));
}

static void count_failures(const grouping *all, GArray *suspects, const GArray *rows) {
    g_autoptr(GHashTable) of_feature = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < suspects->len; i++) {
        suspect *each = &g_array_index(suspects, suspect, i);
        g_hash_table_insert(of_feature, GUINT_TO_POINTER(reliance_of(all, each)), each);
    }
    for (guint i = 0; i < rows->len; i++) {
        count_failure(all, of_feature, number_at(rows, i));
    }
}

/* The broken rule has many failures that count for it. Few of its own cases pass, and few of those
 * that rely on it. */
static void sort_by_blame(const grouping *all, GArray *suspects, const GArray *rows) {
    count_failures(all, suspects, rows);
    const char *trait = best_trait(all, rows);
    for (guint i = 0; i < suspects->len; i++) {
        suspect *each = &g_array_index(suspects, suspect, i);
        double share = share_failing(all, rule_of(all, *each->rows), each->count);
        guint spared = passing_with(all, reliance_of(all, each));
        double relying_share = each->relying / (each->relying + spared + 1.0);
        each->blame = log2(each->failures) + log2(share * relying_share) / 2 +
                      word_weight * share_of_words(main_rule(all, *each->rows), trait);
    }
    g_array_sort(suspects, most_blamed_first);
    for (guint i = 0; i < suspects->len; i++) {
        suspect *each = &g_array_index(suspects, suspect, i);
        each->blame -= log2(1 + count_simpler(all, suspects, main_rule(all, *each->rows)));
    }
    g_array_sort(suspects, most_blamed_first);
}

GPtrArray *rank_rules(const grouping *all, const cell_group *group, bool by_count, guint *first) {
    g_autoptr(GArray) rows = g_array_copy(group->rows);
    traits_sort(rows);
    g_array_sort_with_data(rows, by_rule, (void *)all);
    g_autoptr(GArray) suspects = list_suspects(all, rows);
    if (!by_count) {
        sort_by_blame(all, suspects, rows);
    }
    GPtrArray *ids = g_ptr_array_new();
    for (guint i = 0; i < suspects->len; i++) {
        const suite_rule *rule = main_rule(all, g_array_index(suspects, suspect, i).rows[0]);
        if (rule) {
            g_ptr_array_add(ids, (char *)rule->id);
        }
    }
    *first = g_array_index(suspects, suspect, 0).rows[0];
    return ids;
}
