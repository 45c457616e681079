#include "report/merge.h"

#include "report/overview.h"
#include "report/traits.h"

#include <string.h>

typedef struct {
    results *whole;
    GPtrArray *parts;
    const char *const *names;
    GHashTable *messages; /* the messages of the problems so far */
} merger;

/* Each shard, and each column, may have the same problem. */
static void add_problem(merger *m, problem_kind kind, const char *message) {
    if (g_hash_table_add(m->messages, (char *)results_text(m->whole, message))) {
        results_add_problem(m->whole, kind, "%s", message);
    }
}

static bool differ(const char *a, const char *b) {
    return a && b && !g_str_equal(a, b);
}

static void merge_columns(merger *m, const results *part, const char *name) {
    results *whole = m->whole;
    for (guint i = 0; i < part->columns->len; i++) {
        const result_column *from = results_column(part, i);
        int index = results_find_column(whole, from->driver, from->profile);
        result_column *to = index < 0 ? results_add_column(whole, from->driver, from->profile)
                                      : results_column(whole, index);
        to->named |= from->named;
        if (differ(to->renderer, from->renderer) || differ(to->capabilities, from->capabilities) ||
            differ(to->fingerprint, from->fingerprint)) {
            g_autofree char *message = g_strdup_printf(
                "%s was played by another player than the parts before it, or by another build of "
                "it or with other options.",
                name);
            add_problem(m, PROBLEM_SHARD, message);
        }
        if (index >= 0 && !to->unavailable) {
            continue;
        }
        to->fingerprint = results_text(whole, from->fingerprint);
        to->renderer = results_text(whole, from->renderer);
        to->unavailable = results_text(whole, from->unavailable);
        to->capabilities = results_text(whole, from->capabilities);
        to->emulated = from->emulated;
        to->unguarded = from->unguarded;
        g_ptr_array_set_size(to->info, 0);
        for (guint n = 0; n < from->info->len; n++) {
            g_ptr_array_add(to->info, (char *)results_text(whole, from->info->pdata[n]));
        }
    }
}

static int compare_cases(const void *a, const void *b) {
    return strcmp((*(result_case *const *)a)->name, (*(result_case *const *)b)->name);
}

static void merge_case_lists(merger *m) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < m->parts->len; i++) {
        g_ptr_array_extend(rows, ((results *)m->parts->pdata[i])->cases, NULL, NULL);
    }
    g_ptr_array_sort(rows, compare_cases);
    result_case *to = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const result_case *from = rows->pdata[i];
        if (!to || !g_str_equal(to->name, from->name)) {
            suite_case which = {
                .name = from->name, .file = from->file, .line = from->line, .rules = from->rules};
            to = results_add_case(m->whole, &which);
        }
        if (!to->source) {
            to->source = results_text(m->whole, from->source);
            to->source_lines = results_text(m->whole, from->source_lines);
        }
        to->script = to->script ? to->script : results_text(m->whole, from->script);
    }
}

static void merge_cells(merger *m, const results *part, const char *name) {
    for (guint i = 0; i < part->cases->len; i++) {
        const result_case *row = results_case(part, i);
        traits_copy(m->whole, results_find_case(m->whole, row->name), part, row);
    }
    const char *doubled = NULL;
    for (guint column = 0; column < part->columns->len; column++) {
        const result_column *own = results_column(part, column);
        int target = results_find_column(m->whole, own->driver, own->profile);
        for (guint i = 0; i < part->cases->len; i++) {
            const result_case *row = results_case(part, i);
            result_cell *from = &row->cells[column];
            result_cell *to = &results_find_case(m->whole, row->name)->cells[target];
            if (from->status != STATUS_NONE && to->status != STATUS_NONE && !doubled) {
                doubled = row->name;
            }
            if (cell_mark(from) > cell_mark(to)) {
                result_failure_free(to->failure);
                *to = *from;
                to->detail = results_text(m->whole, from->detail);
                from->failure = NULL;
            }
        }
    }
    if (doubled) {
        g_autofree char *message = g_strdup_printf(
            "%s has cells that are given twice, the first of them in %s.", name, doubled);
        add_problem(m, PROBLEM_SHARD, message);
    }
}

/* Whether `part` is a shard that played this column. */
static bool is_shard_of(const results *part, const result_column *column) {
    int index = results_find_column(part, column->driver, column->profile);
    return part->shard_count > 1 && index >= 0 && !results_column(part, index)->unavailable;
}

/* What shows that two shards are not of one run, or NULL. */
static const char *shard_difference(const results *a, const results *b) {
    if (a->shard_count != b->shard_count) {
        return "the numbers of shards";
    }
    if (differ(a->tool_version, b->tool_version)) {
        return "the versions of glconform";
    }
    if (differ(a->commit, b->commit)) {
        return "the commits";
    }
    return a->selected_cases != b->selected_cases || g_strcmp0(a->fingerprint, b->fingerprint) != 0
               ? "the chosen cases, their files or their goldens"
               : NULL;
}

static void check_shards(merger *m, const result_column *column) {
    guint first = 0;
    while (first < m->parts->len && !is_shard_of(m->parts->pdata[first], column)) {
        first++;
    }
    if (first == m->parts->len) {
        return;
    }
    const results *model = m->parts->pdata[first];
    g_autofree int *seen = g_new0(int, model->shard_count + 1);
    g_autoptr(GString) message = g_string_new(NULL);
    for (guint i = first; i < m->parts->len; i++) {
        const results *part = m->parts->pdata[i];
        if (!is_shard_of(part, column)) {
            continue;
        }
        const char *difference = shard_difference(model, part);
        if (difference) {
            g_string_printf(message, "%s and %s are not shards of the same run: %s differ.",
                            m->names[first], m->names[i], difference);
            add_problem(m, PROBLEM_SHARD, message->str);
        }
        if (part->shard_count == model->shard_count) {
            seen[part->shard]++;
        }
    }
    for (int shard = 1; shard <= model->shard_count; shard++) {
        if (seen[shard] != 1) {
            g_string_printf(message, "Shard %d/%d on %s is %s.", shard, model->shard_count,
                            column->driver, seen[shard] ? "given more than once" : "missing");
            add_problem(m, PROBLEM_SHARD, message->str);
        }
    }
}

results *results_merge(GPtrArray *parts, const char *const *names) {
    results *whole = results_new();
    g_autoptr(GHashTable) messages = g_hash_table_new(NULL, NULL);
    merger m = {whole, parts, names, messages};
    for (guint i = 0; i < parts->len; i++) {
        const results *part = parts->pdata[i];
        whole->started = MIN(whole->started, part->started);
        whole->seconds += part->seconds;
        whole->left_out_cases = MAX(whole->left_out_cases, part->left_out_cases);
        whole->interrupted |= part->interrupted;
        merge_columns(&m, part, names[i]);
        for (guint n = 0; n < part->problems->len; n++) {
            const result_problem *problem = &g_array_index(part->problems, result_problem, n);
            /* Whether anything was tested is asked of the whole. */
            if (problem->kind != PROBLEM_NO_CASES || part->shard_count == 1) {
                add_problem(&m, problem->kind, problem->message);
            }
        }
    }
    for (guint column = 0; column < whole->columns->len; column++) {
        check_shards(&m, results_column(whole, column));
    }
    merge_case_lists(&m);
    for (guint i = 0; i < parts->len; i++) {
        merge_cells(&m, parts->pdata[i], names[i]);
    }
    whole->selected_cases = whole->cases->len;
    if (whole->problems->len == 0 && whole->cases->len == 0) {
        add_problem(&m, PROBLEM_NO_CASES, "No case was played.");
    } else if (whole->problems->len == 0) {
        results_require_checks(whole);
    }
    return whole;
}
