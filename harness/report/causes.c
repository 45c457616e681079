#include "report/causes.h"

#include "report/blame.h"
#include "report/missing.h"
#include "report/overview.h"
#include "report/summary.h"
#include "report/traits.h"

#include <string.h>

enum {
    /* More missing checks than this are a habit of the renderer, and would bury the rest. */
    MOST_UNCHECKED_APART = 5,
    MOST_RULES_OF_A_GL_FAULT = 3
};

static symptom symptom_at(const cell_group *group, guint index) {
    return g_array_index(group->symptoms, symptom, index);
}

/* The text that most cells have, and how many. */
typedef struct {
    GHashTable *counts;
    const char *leader;
    guint lead;
} vote;

static void vote_for(vote *votes, const char *text) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes->counts, text)) + 1;
    g_hash_table_insert(votes->counts, (char *)text, GUINT_TO_POINTER(count));
    if (text && count > votes->lead) {
        votes->leader = text;
        votes->lead = count;
    }
}

/* Not every picture can show a telling diagnosis, so a quarter of them is enough for one. */
static const char *usual_looks(const cell_group *group) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    vote telling = {.counts = counts}, vague = {.counts = counts};
    for (guint i = 0; group->seen.kind == CAUSE_WRONG_RESULT && i < group->cells->len; i++) {
        const char *looks = symptom_at(group, i).looks;
        vote_for(looks && looks_are_telling(looks) ? &telling : &vague, looks);
    }
    return telling.lead * 4 >= group->cells->len ? telling.leader
           : vague.lead * 2 > group->cells->len  ? vague.leader
                                                 : NULL;
}

static void join_by_looks(grouping *all) {
    g_autoptr(GHashTable) first_with = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->groups->len; i++) {
        const char *looks = all->groups->pdata[i] ? usual_looks(all->groups->pdata[i]) : NULL;
        looks = looks && looks_are_telling(looks) ? looks_key(all->run, looks) : NULL;
        void *first = NULL;
        if (looks && g_hash_table_lookup_extended(first_with, looks, NULL, &first)) {
            grouping_join(all, GPOINTER_TO_UINT(first), i);
            ((cell_group *)all->groups->pdata[GPOINTER_TO_UINT(first)])->shared.count = 0;
        } else if (looks) {
            g_hash_table_insert(first_with, (char *)looks, GUINT_TO_POINTER(i));
        }
    }
}

static bool is_unchecked(const cell_group *group) {
    return group && group->seen.kind == CAUSE_UNCHECKED;
}

/* Returns the group that holds them all, or NULL if they stay apart. */
static const cell_group *join_unchecked(grouping *all) {
    guint count = 0, first = 0;
    for (guint i = all->groups->len; i-- > 0;) {
        if (is_unchecked(all->groups->pdata[i])) {
            count++;
            first = i;
        }
    }
    if (count <= MOST_UNCHECKED_APART) {
        return NULL;
    }
    for (guint i = first + 1; i < all->groups->len; i++) {
        if (is_unchecked(all->groups->pdata[i])) {
            grouping_join(all, first, i);
        }
    }
    return all->groups->pdata[first];
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; text && (text = strchr(text, '\n')); text++) {
        count++;
    }
    return count;
}

/* The cell with the shortest script: of the gravest kind, and of the rule if it has such a one. */
static cell_place find_smallest(const grouping *all, const cell_group *group, guint rule) {
    cell_place best = {0};
    uint64_t best_rank = UINT64_MAX;
    for (guint i = 0; i < group->cells->len; i++) {
        cell_place place = g_array_index(group->cells, cell_place, i);
        const char *text = results_case(all->run, place.row)->script;
        uint64_t rank = (uint64_t)(symptom_at(group, i).kind > group->seen.kind) << 63 |
                        (uint64_t)(rule_of(all, place.row) != rule) << 62;
        if (rank < best_rank) {
            rank |= (uint64_t)count_lines(text) << 32 | (text ? strlen(text) : 0);
        }
        if (rank < best_rank) {
            best = place;
            best_rank = rank;
        }
    }
    return best;
}

static int by_place(const void *a, const void *b) {
    const cell_place *first = a, *second = b;
    return first->row != second->row ? (int)first->row - (int)second->row
                                     : (int)first->column - (int)second->column;
}

static void append_usual_phrase(GString *into, const cell_group *group) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    vote votes = {.counts = counts, .leader = group->seen.phrase};
    for (guint i = 0; i < group->cells->len; i++) {
        symptom seen = symptom_at(group, i);
        vote_for(&votes, seen.kind == group->seen.kind ? seen.phrase : NULL);
    }
    g_string_append(into, votes.leader);
    const char *looks = usual_looks(group);
    if (looks) {
        g_string_append_printf(into, " (%s)", looks);
    }
}

static result_cause describe(const grouping *all, const cell_group *group, bool is_habit) {
    results *run = all->run;
    guint first = 0;
    GPtrArray *rules = rank_rules(all, group, is_habit, &first);
    /* Such a fault lies in what many cases do on the way, and not in what they are about. */
    bool is_beside_rules =
        group->seen.kind == CAUSE_GATE || group->seen.is_pervasive ||
        (group->seen.gl_function && !is_habit && rules->len > MOST_RULES_OF_A_GL_FAULT);
    const suite_rule *rule =
        is_beside_rules && rules->len > 1 ? NULL : results_case(run, first)->rules[0];
    g_autofree char *source = rule ? rule_source_describe(rule) : NULL;
    result_cause cause = {.rule = rule ? rule->id : NULL,
                          .source = results_text(run, source),
                          .kind = group->seen.kind,
                          .smallest =
                              find_smallest(all, group, rule ? rule_of(all, first) : G_MAXUINT),
                          .cells = g_array_copy(group->cells),
                          .rules = rules};
    g_array_sort(cause.cells, by_place);
    g_autoptr(GString) summary = g_string_new(NULL);
    if (is_habit) {
        g_string_append(summary,
                        "Under many rules, wrong calls are accepted, or refused in the wrong way");
        cause.symptom = results_text(run, summary->str);
        cause.guess = true;
    } else {
        append_usual_phrase(summary, group);
        cause.symptom = results_text(run, summary->str);
        bool has_rules = rules->len > 0 && !group->seen.is_pervasive;
        bool is_sharp = cause.kind == CAUSE_GATE ||
                        (has_rules && append_where(summary, all, group, rule_of(all, first)));
        bool is_told = group->seen.key && !group->seen.is_key_loose && group->parts->len == 1;
        cause.guess = group->strays > 0 || (!is_sharp && !is_told && group->rows->len > 1);
    }
    if (group->seen.is_pervasive && group->seen.gl_function) {
        g_string_append_printf(summary, "; --allow-gl-fault %s shows what else differs",
                               group->seen.gl_function);
    }
    cause.summary = results_text(run, g_string_append_c(summary, '.')->str);
    return cause;
}

static int largest_first(const void *a, const void *b) {
    const result_cause *first = a, *second = b;
    return first->cells->len != second->cells->len
               ? (int)second->cells->len - (int)first->cells->len
           : first->kind != second->kind ? (int)first->kind - (int)second->kind
                                         : by_place(first->cells->data, second->cells->data);
}

static void find_into(GArray *causes, results *run, unsigned wanted) {
    g_autoptr(grouping) all = grouping_new(run, wanted);
    grouping_join_by_features(all);
    join_by_looks(all);
    grouping_join_strays(all);
    const cell_group *habit = join_unchecked(all);
    g_array_set_size(causes, 0);
    for (guint i = 0; i < all->groups->len; i++) {
        const cell_group *group = all->groups->pdata[i];
        if (group) {
            result_cause cause = describe(all, group, group == habit);
            g_array_append_val(causes, cause);
        }
    }
    g_array_sort(causes, largest_first);
}

void causes_find(results *run) {
    traits_renumber(run);
    find_into(run->causes, run, 1 << MARK_FAIL);
    find_into(run->known_causes, run, 1 << MARK_KNOWN);
    missing_find(run);
}

GArray *causes_find_together(results *run) {
    GArray *causes = result_causes_new();
    traits_renumber(run);
    find_into(causes, run, 1 << MARK_FAIL | 1 << MARK_KNOWN);
    return causes;
}

static int gravest_first(const void *a, const void *b) {
    return (int)(*(result_cause *const *)a)->kind - (int)(*(result_cause *const *)b)->kind;
}

GPtrArray *causes_by_gravity(const GArray *causes, guint most) {
    GPtrArray *sorted = g_ptr_array_new();
    for (guint i = 0; i < MIN(causes->len, most); i++) {
        g_ptr_array_add(sorted, &g_array_index(causes, result_cause, i));
    }
    g_ptr_array_sort(sorted, gravest_first);
    return sorted;
}
