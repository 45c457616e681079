#include "judge/judge.h"
#include "tests/parsers/target.h"

static void read_greeting(const char *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(greeting) player = NULL;
    size_t used = 0;
    parse_result result = greeting_parse(bytes, size, &used, &player, &error);
    g_assert((result == PARSE_BROKEN) == (error != NULL) && used <= size);
}

/* Judging a reply against itself reads every record. */
static void judge_records(const reply *answer) {
    g_autoptr(case_plan) plan = plan_new();
    script *parsed = script_new();
    for (int i = 0; i < 4; i++) {
        const char *line = i ? "read_pixels" : "device";
        plan_add_command(plan, parsed, line, strlen(line), 1);
    }
    script_free(parsed);
    g_auto(verdict) out = {0};
    judge_against_reference(plan, answer, answer, &out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    read_greeting(bytes, size);

    /* Where the pipe cuts the bytes must not matter. */
    g_autoptr(reply) whole = reply_new();
    g_autoptr(reply) halves = reply_new();
    parse_result result = reply_parse(whole, bytes, size, 1, NULL);
    parse_result other = reply_parse(halves, bytes, size / 2, 1, NULL);
    other = other == PARSE_NEEDS_MORE ? reply_parse(halves, bytes, size, 1, NULL) : other;
    g_assert(result == other && whole->used == halves->used && whole->used <= size);
    if (result == PARSE_DONE) {
        judge_records(whole);
    }
    return 0;
}
