#include "report/features.h"

#include "report/numbers.h"
#include "report/traits.h"

#include <string.h>

enum {
    /* So that "clipped" and "clipping" are one word. */
    LETTERS_OF_A_WORD = 4,
    /* So that the features of a case do not grow with the number of rules. */
    MOST_RULES_OF_A_TRAIT = 64
};

static guint number_of(GHashTable *numbers, const void *key) {
    if (!g_hash_table_contains(numbers, key)) {
        g_hash_table_insert(numbers, (void *)key, GUINT_TO_POINTER(g_hash_table_size(numbers)));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
}

static void add(GArray *features, guint feature) {
    g_array_append_val(features, feature);
}

/* `used` maps the text of a trait to the rules whose `used_by` has it. */
static void add_uses(GHashTable *used, const char *used_by, guint rule) {
    g_auto(GStrv) traits = g_strsplit(used_by, ",", 0);
    for (char **trait = traits; *trait; trait++) {
        GArray *rules = g_hash_table_lookup(used, g_strstrip(*trait));
        if (!rules) {
            rules = new_numbers();
            g_hash_table_insert(used, g_strdup(*trait), rules);
        }
        g_array_append_vals(rules, &rule, rules->len < MOST_RULES_OF_A_TRAIT);
    }
}

/* Fills `rules` with the number of each, and `used` as add_uses does. */
static void number_rules(feature_table *table, const results *run, GHashTable *rules,
                         GHashTable *used) {
    for (guint row = 0; row < run->cases->len; row++) {
        const result_case *which = results_case(run, row);
        for (const suite_rule **rule = which->rules; *rule; rule++) {
            bool is_new = !g_hash_table_contains(rules, *rule);
            guint number = number_of(rules, *rule);
            if (is_new && (*rule)->used_by) {
                add_uses(used, (*rule)->used_by, number);
            }
        }
        table->rule_of[row] =
            number_of(rules, which->rules[0] ? (void *)which->rules[0] : which->file);
    }
    table->rule_count = g_hash_table_size(rules);
}

static void add_words(const feature_table *table, GHashTable *words, GArray *features,
                      const char *name) {
    while (*(name += strspn(name, "._"))) {
        size_t length = strcspn(name, "._");
        guint32 letters = 0;
        memcpy(&letters, name, MIN(length, LETTERS_OF_A_WORD));
        add(features, first_word_feature(table) + number_of(words, GUINT_TO_POINTER(letters)));
        name += length;
    }
}

feature_table features_list(const results *run) {
    feature_table table = {
        .trait_count = run->traits->len,
        .rule_of = g_new(guint, run->cases->len),
        .of_row = g_ptr_array_new_full(run->cases->len, (GDestroyNotify)g_array_unref)};
    g_autoptr(GHashTable) rules = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) used =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    number_rules(&table, run, rules, used);
    g_autofree const GArray **used_by_trait = g_new(const GArray *, table.trait_count);
    for (guint trait = 0; trait < table.trait_count; trait++) {
        used_by_trait[trait] = g_hash_table_lookup(used, run->traits->pdata[trait]);
    }
    g_autoptr(GHashTable) words = g_hash_table_new(NULL, NULL);
    for (guint row = 0; row < run->cases->len; row++) {
        const result_case *which = results_case(run, row);
        GArray *features = new_numbers();
        add(features, cites_feature(&table, table.rule_of[row]));
        add(features, relies_feature(&table, table.rule_of[row]));
        add_words(&table, words, features, which->name);
        for (const suite_rule **rule = which->rules; *rule; rule++) {
            add(features, cites_feature(&table, number_of(rules, *rule)));
            add(features, relies_feature(&table, number_of(rules, *rule)));
            add_words(&table, words, features, (*rule)->id);
        }
        for (guint i = 0; which->traits && i < which->traits->len; i++) {
            const GArray *relied = used_by_trait[number_at(which->traits, i)];
            for (guint k = 0; relied && k < relied->len; k++) {
                add(features, relies_feature(&table, number_at(relied, k)));
            }
        }
        traits_sort(features);
        if (which->traits) {
            g_array_prepend_vals(features, which->traits->data, which->traits->len);
        }
        g_ptr_array_add(table.of_row, features);
    }
    table.count = first_word_feature(&table) + g_hash_table_size(words);
    return table;
}

void features_clear(feature_table *table) {
    g_clear_pointer(&table->of_row, g_ptr_array_unref);
    g_clear_pointer(&table->rule_of, g_free);
}
