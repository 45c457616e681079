#include "vary/rewrite.h"

#include "vary/fields.h"

/* About so many insertions are made, since each may cost a software driver a new shader. */
enum {
    INSERTIONS = 6
};

void rewrite_init(rewrite *work, const case_plan *plain, const varied_cell *cell, guint64 seed) {
    *work = (rewrite){.plain = plain, .cell = cell, .parsed = script_new(), .random = seed};
    script_parse(work->parsed, plain->script->str, plain->script->len);
    work->count = script_command_count(work->parsed);
    work->commands = g_new0(plain_command, work->count + 1);
    work->numbers = g_new0(int, work->count);
    work->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *line = plain->script->str;
    for (int i = 0; i < work->count; i++) {
        const script_command *parsed = &script_commands(work->parsed)[i];
        size_t length = strcspn(line, "\n");
        work->commands[i] =
            (plain_command){parsed->verb, parsed->args, g_strndup(line, length), .refused = false};
        line += length + 1;
    }
    for (guint i = 0; i < plain->expectations->len; i++) {
        const expectation *expected = &g_array_index(plain->expectations, expectation, i);
        work->commands[expected->command - 1].refused |=
            expected->kind == EXPECT_REFUSED && judge_applies(expected, cell->player);
    }
    state_init(&work->state, script_name_count(work->parsed),
               rewrite_uses(work, VERB_compiled_effect));
    work->out = (varied_plan){plan_new(), plain, g_array_new(FALSE, FALSE, sizeof(int))};
    /* The expectations stay the plain plan's. */
    g_array_set_clear_func(work->out.plan->expectations, NULL);
}

void rewrite_clear(rewrite *work) {
    varied_plan_clear(&work->out);
    state_clear(&work->state);
    for (int i = 0; i < work->count; i++) {
        g_free(work->commands[i].text);
    }
    g_free(work->commands);
    g_free(work->numbers);
    g_hash_table_unref(work->names);
    script_free(work->parsed);
}

/* Knuth's linear congruential generator. GRand takes longer to seed than a case takes to play. */
int rewrite_pick(rewrite *work, int limit) {
    work->random = work->random * 6364136223846793005U + 1442695040888963407U;
    return (int)((work->random >> 32) * (guint64)limit >> 32);
}

/* A script may give a name only once. */
static char *spell_names(rewrite *work, script_type type, const char *given) {
    if (type == SCRIPT_NEW) {
        char *fresh = g_hash_table_contains(work->names, given)
                          ? g_strdup_printf(ADDED_NAME "%u", work->out.origins->len + 1)
                          : g_strdup(given);
        g_hash_table_insert(work->names, g_strdup(given), fresh);
    }
    g_auto(GStrv) names = g_strsplit(given, ",", 0);
    g_autoptr(GString) spelt = g_string_new("");
    for (int i = 0; names[i]; i++) {
        const char *now = g_hash_table_lookup(work->names, names[i]);
        g_string_append_printf(spelt, "%s%s", i ? "," : "", now ? now : names[i]);
    }
    return g_strdup(spelt->str);
}

static char *spell_line(rewrite *work, const script_verb *verb, const char *line) {
    char *text = g_strdup(line);
    for (const script_field *field = verb->fields; field < verb->fields + verb->field_count;
         field++) {
        g_autofree char *given = field->kinds ? line_get(line, field->name) : NULL;
        if (given) {
            g_autofree char *spelt = spell_names(work, field->type, given);
            g_autofree char *before = text;
            text = line_set(before, field->name, spelt);
        }
    }
    return text;
}

static void append(rewrite *work, const char *line, int origin) {
    case_plan *plan = work->out.plan;
    const script_verb *verb = line_verb(line);
    g_autofree char *text = spell_line(work, verb, line);
    script_verb_set_add(&plan->verbs, verb->id);
    work->unplayable |= !script_verb_set_has(&work->cell->player->verbs, verb->id);
    g_string_append(plan->script, text);
    g_string_append_c(plan->script, '\n');
    g_array_append_val(plan->command_lines, g_array_index(work->plain->command_lines, int,
                                                          MIN(work->at, work->count - 1)));
    g_array_append_val(work->out.origins, origin);
}

static void copy_as(rewrite *work, const char *text) {
    append(work, text, work->at + 1);
    work->numbers[work->at] = (int)work->out.origins->len;
    for (guint i = 0; i < work->plain->expectations->len; i++) {
        const expectation *expected = &g_array_index(work->plain->expectations, expectation, i);
        if (expected->command != work->at + 1) {
            continue;
        }
        expectation moved = *expected;
        moved.command = work->numbers[work->at];
        if (moved.kind == EXPECT_PIXELS && moved.pixels.other) {
            moved.pixels.other = work->numbers[moved.pixels.other - 1];
        }
        g_array_append_val(work->out.plan->expectations, moved);
    }
    state_follow(&work->state, rewrite_next(work));
    work->at++;
}

void rewrite_copy(rewrite *work) {
    copy_as(work, rewrite_next(work)->text);
}

void rewrite_replace(rewrite *work, const char *line, ...) {
    va_list arguments;
    va_start(arguments, line);
    g_autofree char *text = g_strdup_vprintf(line, arguments);
    va_end(arguments);
    copy_as(work, text);
}

void rewrite_add(rewrite *work, const char *line, ...) {
    va_list arguments;
    va_start(arguments, line);
    g_autofree char *text = g_strdup_vprintf(line, arguments);
    va_end(arguments);
    append(work, text, 0);
    work->added++;
}

void rewrite_with_insertions(rewrite *work, bool (*suits)(const plain_command *command),
                             void (*insert)(rewrite *work)) {
    int places = 0;
    for (int i = 0; i < work->count; i++) {
        places += !work->commands[i].refused && suits(&work->commands[i]);
    }
    while (work->at < work->count) {
        const plain_command *next = rewrite_next(work);
        if (!next->refused && suits(next) && rewrite_pick(work, places) < INSERTIONS) {
            insert(work);
        }
        rewrite_copy(work);
    }
}
