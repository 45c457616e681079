#include "report/groups.h"

#include "report/failing.h"
#include "report/overview.h"

bool row_meets(const grouping *all, guint row, condition wanted) {
    bool meets = true;
    for (int i = 0; meets && i < wanted.count; i++) {
        meets = numbers_have(features_of(all, row), wanted.terms[i]);
    }
    return meets;
}

guint count_passing(const grouping *all, condition wanted) {
    guint count = 0;
    for (guint i = 0; i < passing_with(all, wanted.terms[0]); i++) {
        count += row_meets(all, number_at(all->passing[wanted.terms[0]], i), wanted);
    }
    return count;
}

static void keep_common(GArray *common, const GArray *others) {
    guint kept = 0;
    for (guint i = 0; i < common->len; i++) {
        if (numbers_have(others, number_at(common, i))) {
            g_array_index(common, guint, kept++) = number_at(common, i);
        }
    }
    g_array_set_size(common, kept);
}

static uint64_t columns_marked(const results *run, guint row, unsigned wanted) {
    uint64_t columns = 0;
    for (guint column = 0; column < run->columns->len; column++) {
        uint64_t is_marked = wanted >> cell_mark(&results_case(run, row)->cells[column]) & 1;
        columns |= is_marked << column % 64;
    }
    return columns;
}

/* A pass says something only on a column where anything fails. A pervasive symptom is left aside.
 */
static void count_passes(grouping *all, const GArray *cells) {
    const results *run = all->run;
    g_autofree bool *failing_rows = g_new0(bool, run->cases->len);
    g_autofree uint64_t *sound_columns = g_new0(uint64_t, run->cases->len);
    uint64_t failing_columns = 0;
    for (guint i = 0; i < cells->len; i++) {
        const failing_cell *each = &g_array_index(cells, failing_cell, i);
        uint64_t column = UINT64_C(1) << each->place.column % 64;
        failing_rows[each->place.row] |= !each->seen.is_pervasive;
        failing_columns |= each->seen.is_pervasive ? 0 : column;
        sound_columns[each->place.row] |= each->is_sound_otherwise ? column : 0;
    }
    all->passing = g_new0(GArray *, all->features.count);
    all->passing_of = g_new0(guint, all->features.rule_count);
    g_autofree bool *is_played = g_new0(bool, all->features.rule_count);
    for (guint row = 0; row < run->cases->len; row++) {
        bool fails = failing_rows[row];
        bool passes = !fails && ((columns_marked(run, row, 1 << MARK_PASS) | sound_columns[row]) &
                                 failing_columns);
        if (!fails && !passes) {
            continue;
        }
        all->played++;
        all->played_rules += !is_played[rule_of(all, row)];
        is_played[rule_of(all, row)] = true;
        all->passing_of[rule_of(all, row)] += passes;
        all->passed += passes;
        for (guint i = 0; passes && i < features_of(all, row)->len; i++) {
            guint feature = number_at(features_of(all, row), i);
            all->passing[feature] = all->passing[feature] ? all->passing[feature] : new_numbers();
            g_array_append_val(all->passing[feature], row);
        }
    }
}

static void free_group(void *data) {
    cell_group *group = data;
    if (group) {
        g_array_unref(group->cells);
        g_array_unref(group->symptoms);
        g_array_unref(group->rows);
        g_array_unref(group->common);
        g_array_unref(group->parts);
        g_free(group);
    }
}

static cell_group *add_group(grouping *all, guint row, symptom seen) {
    cell_group *group = g_new(cell_group, 1);
    *group = (cell_group){.seen = seen,
                          .cells = g_array_new(false, false, sizeof(cell_place)),
                          .symptoms = g_array_new(false, false, sizeof(symptom)),
                          .rows = new_numbers(),
                          .common = g_array_copy((GArray *)features_of(all, row)),
                          .parts = g_array_new(false, false, sizeof(group_part))};
    g_array_append_vals(group->parts, &(group_part){rule_of(all, row), 0}, 1);
    g_ptr_array_add(all->groups, group);
    return group;
}

static void add_cell(const grouping *all, cell_group *group, cell_place place) {
    g_array_append_val(group->cells, place);
    group->fails_on |= UINT64_C(1) << place.column % 64;
    if (group->rows->len == 0 || number_at(group->rows, group->rows->len - 1) != place.row) {
        g_array_append_val(group->rows, place.row);
        g_array_index(group->parts, group_part, 0).failing++;
        group->passes_on |= columns_marked(all->run, place.row, 1 << MARK_PASS);
        keep_common(group->common, features_of(all, place.row));
    }
}

grouping *grouping_new(results *run, unsigned wanted) {
    grouping *all = g_new0(grouping, 1);
    all->run = run;
    all->groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GArray) cells = failing_cells(run, wanted);
    if (cells->len == 0) {
        return all;
    }
    all->features = features_list(run);
    count_passes(all, cells);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    g_autofree cell_group **by_rule =
        g_new0(cell_group *, (size_t)all->features.rule_count * CAUSE_KIND_COUNT);
    for (guint i = 0; i < cells->len; i++) {
        const failing_cell *each = &g_array_index(cells, failing_cell, i);
        const char *key = each->seen.key;
        cell_group **slot =
            &by_rule[(size_t)rule_of(all, each->place.row) * CAUSE_KIND_COUNT + each->seen.kind];
        cell_group *group = key ? g_hash_table_lookup(by_key, key) : *slot;
        group = group ? group : add_group(all, each->place.row, each->seen);
        if (key) {
            g_hash_table_insert(by_key, (char *)key, group);
        } else {
            *slot = group;
        }
        add_cell(all, group, each->place);
        g_array_append_val(group->symptoms, each->seen);
    }
    return all;
}

void grouping_free(grouping *all) {
    for (guint feature = 0; feature < all->features.count; feature++) {
        g_clear_pointer(&all->passing[feature], g_array_unref);
    }
    g_ptr_array_unref(all->groups);
    features_clear(&all->features);
    g_free(all->passing);
    g_free(all->passing_of);
    g_free(all);
}

void grouping_join(grouping *all, guint into, guint from) {
    cell_group *to = all->groups->pdata[into], *taken = all->groups->pdata[from];
    to->seen = taken->seen.kind < to->seen.kind ? taken->seen : to->seen;
    g_array_append_vals(to->cells, taken->cells->data, taken->cells->len);
    g_array_append_vals(to->symptoms, taken->symptoms->data, taken->symptoms->len);
    g_array_append_vals(to->rows, taken->rows->data, taken->rows->len);
    g_array_append_vals(to->parts, taken->parts->data, taken->parts->len);
    keep_common(to->common, taken->common);
    to->fails_on |= taken->fails_on;
    to->passes_on |= taken->passes_on;
    g_clear_pointer(&all->groups->pdata[from], free_group);
}
