#include "suite/plan.h"

#include <string.h>

enum {
    READABLE_LENGTH = 120
};

static void expectation_clear(void *item) {
    expectation *expected = item;
    g_free(expected->text);
    if (expected->kind == EXPECT_PIXELS) {
        g_free(expected->pixels.computed);
    } else if (expected->kind == EXPECT_BYTES) {
        g_bytes_unref(expected->bytes);
    } else if (expected->kind == EXPECT_VALUE) {
        g_free(expected->value.text);
        g_free(expected->value.ranges);
    }
}

case_plan *plan_new(void) {
    case_plan *plan = g_new0(case_plan, 1);
    plan->script = g_string_sized_new(500);
    plan->command_lines = g_array_sized_new(false, false, sizeof(int), 16);
    plan->expectations = g_array_new(false, true, sizeof(expectation));
    g_array_set_clear_func(plan->expectations, expectation_clear);
    return plan;
}

void plan_free(case_plan *plan) {
    if (plan) {
        g_string_free(plan->script, true);
        g_array_unref(plan->command_lines);
        g_array_unref(plan->expectations);
        g_free(plan);
    }
}

bool plan_add_command(case_plan *plan, script *parsed, const char *text, size_t length, int line) {
    int count = script_command_count(parsed);
    if (!script_add_line(parsed, text, length)) {
        return false;
    }
    if (script_command_count(parsed) > count) {
        script_verb_set_add(&plan->verbs, script_commands(parsed)[count].verb);
        g_string_append_len(plan->script, text, (gssize)length);
        g_string_append_c(plan->script, '\n');
        g_array_append_val(plan->command_lines, line);
    }
    return true;
}

expectation *plan_expect(case_plan *plan, expectation_kind kind, int line) {
    g_array_set_size(plan->expectations, plan->expectations->len + 1);
    expectation *added =
        &g_array_index(plan->expectations, expectation, plan->expectations->len - 1);
    added->kind = kind;
    added->command = (int)plan->command_lines->len;
    added->line = line;
    return added;
}

char *plan_command_text(const case_plan *plan, int command) {
    if (command < 1 || command > (int)plan->command_lines->len) {
        return g_strdup("the script");
    }
    const char *line = plan->script->str;
    while (--command) {
        line = strchr(line, '\n') + 1;
    }
    size_t length = strcspn(line, "\n");
    g_autofree char *start = g_utf8_make_valid(line, (gssize)MIN(length, READABLE_LENGTH));
    return g_strconcat(start, length > READABLE_LENGTH ? "..." : "", NULL);
}
