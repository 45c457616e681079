#include "report/causes.h"
#include "report/merge.h"
#include "report/terminal.h"
#include "report/traits.h"
#include "sample_run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define WRONG "pixel (0, 0): expected 1,2,3,4, actual 0,0,0,0; 1 of 1 pixels wrong"
#define OTHERWISE_WRONG "pixel (0, 0): expected 1,2,3,4, actual 9,9,9,9; 1 of 1 pixels wrong"
#define ACCEPTED "`viewport rect=0,0,0,0` was accepted, and should be refused as Argument"
#define FOG "basic_effect fog=true\n"
#define SCISSOR "rasterizer scissor_test=true\n"

static void fail_cell(result_cell *cell, const char *message) {
    *cell = (result_cell){
        .status = STATUS_FAIL, .outcome = VERDICT_FAIL, .failure = result_failure_new()};
    g_strlcpy(cell->failure->signature, "0badf00d", sizeof cell->failure->signature);
    result_failure_add(cell->failure, 1, message);
}

/* Adds cases that fail on every column with `message`, or pass if it is NULL. Returns the last. */
static result_case *add(results *run, int count, const char *rule, const char *commands,
                        const char *message) {
    g_autoptr(case_plan) plan = plan_new();
    g_string_printf(plan->script, "device\n%sread_pixels\n", commands);
    const suite_rule stated = {.id = rule, .text = "It holds.", .evidence = "spec"};
    result_case *row = NULL;
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("c.%05u", run->cases->len);
        const suite_rule *rules[] = {rule ? &stated : NULL, NULL};
        row = results_add_case(run, &(suite_case){.name = name, .file = "c.lua", .rules = rules});
        traits_keep(run, row, plan);
        row->script = message ? results_text(run, plan->script->str) : NULL;
        for (guint column = 0; column < run->columns->len; column++) {
            row->cells[column].status = STATUS_PASS;
            if (message) {
                fail_cell(&row->cells[column], message);
            }
        }
    }
    return row;
}

/* A run in which 100 rules hold. */
static results *healthy_run(int columns) {
    results *run = results_new();
    for (int i = 0; i < columns; i++) {
        results_add_column(run, "llvmpipe", gl_profiles[i].name);
    }
    for (int i = 0; i < 100; i++) {
        g_autofree char *rule = g_strdup_printf("fine.r%d", i);
        add(run, 4, rule, "clear\nbasic_effect\nrasterizer\n", NULL);
    }
    return run;
}

static results *two_faults(void) {
    results *run = healthy_run(1);
    add(run, 2, "effect.lighting", "basic_effect fog=true lighting=true per_pixel=true\n", WRONG);
    add(run, 6, "effect.lighting", "basic_effect lighting=true per_pixel=true\n", NULL);
    add(run, 4, "effect.fog", "clear\n" FOG, WRONG);
    add(run, 1, "effect.fog", FOG, WRONG);
    add(run, 3, "viewport.scissor", SCISSOR, WRONG);
    add(run, 1, "query.count", SCISSOR "query id=q\n", WRONG);
    add(run, 5, "query.count", "query id=q\n", NULL);
    return run;
}

static const result_cause *cause_at(const results *run, guint index) {
    assert_true(index < run->causes->len);
    return &g_array_index(run->causes, result_cause, index);
}

static suite_rule *rule_named(results *run, const char *id) {
    return g_hash_table_lookup(run->rules, id);
}

static void assert_two_faults(results *run) {
    causes_find(run);
    assert_int_equal(run->causes->len, 2);
    assert_string_equal(cause_at(run, 0)->rule, "effect.fog");
    assert_string_equal(cause_at(run, 0)->summary,
                        "The picture is wrong in every case with `basic_effect fog=true`.");
    assert_int_equal(cause_at(run, 0)->cells->len, 7);
    assert_string_equal(results_case(run, cause_at(run, 0)->smallest.row)->script,
                        "device\n" FOG "read_pixels\n");
    assert_false(cause_at(run, 0)->guess);
    assert_string_equal(cause_at(run, 1)->rule, "viewport.scissor");
    assert_string_equal(cause_at(run, 1)->rules->pdata[1], "query.count");
    assert_int_equal(cause_at(run, 1)->cells->len, 4);
}

static void two_faults_under_four_rules_are_two_causes(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = two_faults();
    assert_two_faults(run);
}

static void shards_that_are_read_again_give_the_same_causes(G_GNUC_UNUSED void **state) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    const char *folders[] = {"passing", "failing"};
    for (int shard = 0; shard < 2; shard++) {
        g_autoptr(results) run = two_faults();
        run->shard = shard + 1;
        run->shard_count = 2;
        for (guint row = 0; row < run->cases->len; row++) {
            result_case *each = results_case(run, row);
            if ((each->cells->failure != NULL) != shard) {
                each->cells->status = STATUS_NONE;
                g_clear_pointer(&each->traits, g_array_unref);
            }
        }
        assert_true(report_write(run, NULL, folders[shard], NULL));
        g_ptr_array_add(parts, report_read(folders[shard], NULL));
    }
    g_autoptr(results) whole = results_merge(parts, folders);
    assert_two_faults(whole);
}

static void results_without_traits_are_grouped_by_rule(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = two_faults();
    for (guint row = 0; row < run->cases->len; row++) {
        g_clear_pointer(&results_case(run, row)->traits, g_array_unref);
    }
    causes_find(run);
    assert_int_equal(run->causes->len, 4);
    assert_string_equal(cause_at(run, 2)->summary,
                        "The picture is wrong in 2 cases of the rule, while 6 pass.");
    assert_true(cause_at(run, 2)->guess);
}

static void one_error_text_is_one_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(2);
    add(run, 2, "a.one", FOG, "error in `sampler`: glTexParameteri raised GL_INVALID_ENUM");
    add(run, 1, "b.two", "clear\n", "error in `draw`: glTexParameteri raised GL_INVALID_ENUM");
    add(run, 1, "a.one", FOG, "error in `sampler`: glTexImage2D raised GL_INVALID_ENUM, at 12");
    add(run, 1, "c.three", "", "error in `sampler`: glTexImage2D raised GL_INVALID_ENUM, at 7");
    add(run, 1, "a.one", FOG, "error in `sampler`: glTexImage3D raised GL_INVALID_ENUM, at 7");
    causes_find(run);
    assert_int_equal(run->causes->len, 3);
    assert_string_equal(cause_at(run, 0)->summary,
                        "The player reports \"glTexParameteri raised GL_INVALID_ENUM\".");
    assert_int_equal(cause_at(run, 0)->kind, CAUSE_ERROR);
    assert_false(cause_at(run, 0)->guess);
    assert_int_equal(cause_at(run, 0)->cells->len, 6);
    assert_int_equal(cause_at(run, 1)->cells->len, 4);
}

static void aborts_are_told_apart_by_their_last_words(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(1);
    static const char *const rules[] = {"a.one", "b.two", "a.one"};
    for (int i = 0; i < 3; i++) {
        result_cell *cell =
            add(run, 1, rules[i], "", "the player was killed by signal 6 (Aborted)")->cells;
        cell->status = STATUS_CRASH;
        cell->failure->log =
            g_strconcat("Hello\n", i < 2 ? "No volumes" : "No blocks", "\n  at Log()\n\n", NULL);
    }
    causes_find(run);
    assert_int_equal(run->causes->len, 2);
    assert_string_equal(cause_at(run, 0)->summary, "The player aborts with \"No volumes\".");
}

static void cases_that_can_pass_are_grouped_by_when_they_fail(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(1);
    add(run, 2, "fine.r1", "clear\n", "only in the variation again, a second time: " WRONG);
    add(run, 1, "fine.r2", "rasterizer\n", "only in the variation again, a second time: " WRONG);
    for (int i = 0; i < 2; i++) {
        add(run, 1, i ? "fine.r1" : "fine.r3", "", WRONG)->cells->failure->stability =
            STABILITY_ORDER_DEPENDENT;
    }
    causes_find(run);
    assert_int_equal(run->causes->len, 2);
    assert_string_equal(cause_at(run, 0)->summary,
                        "The picture is wrong, but only in the variation again, a second time.");
    assert_true(cause_at(run, 0)->guess);
    assert_string_equal(cause_at(run, 1)->summary,
                        "The picture is wrong, but only after other cases.");
}

static void the_rule_that_is_stated_first_is_blamed_among_equals(G_GNUC_UNUSED void **state) {
    for (int first = 0; first < 2; first++) {
        g_autoptr(results) run = healthy_run(1);
        static const char *const rules[] = {"a.one", "a.two"};
        for (int i = 0; i < 2; i++) {
            add(run, 3, rules[i], FOG, WRONG);
            rule_named(run, rules[i])->order = i == first ? 1 : 2;
        }
        causes_find(run);
        assert_string_equal(cause_at(run, 0)->rule, rules[first]);
    }
}

/* Most failures are under query.count, and all of them use the scissor. */
static results *scissor_under_queries(const char *scissor_commands, const char *used_by) {
    results *run = healthy_run(1);
    add(run, 6, "query.count", SCISSOR "query id=q\n", WRONG);
    add(run, 2, "viewport.cut", scissor_commands, WRONG);
    add(run, 4, "viewport.cut", "clear\n", NULL);
    rule_named(run, "viewport.cut")->used_by = used_by;
    return run;
}

static void assert_one_cause(results *run, const char *rule) {
    causes_find(run);
    assert_int_equal(run->causes->len, 1);
    assert_string_equal(cause_at(run, 0)->rule, rule);
}

static void a_rule_is_blamed_for_the_cases_that_rely_on_it(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = scissor_under_queries(SCISSOR, "scissor, scissor_test=true");
    assert_one_cause(run, "viewport.cut");
    assert_true(report_write(run, NULL, "kept", NULL));
    g_autoptr(results) again = report_read("kept", NULL);
    assert_one_cause(again, "viewport.cut");
}

static void a_rule_is_not_blamed_for_cases_that_do_not_use_it(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = scissor_under_queries(SCISSOR, "scissor,, no such trait");
    assert_one_cause(run, "query.count");
}

static void a_rule_that_fails_only_in_larger_cases_explains_nothing(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = scissor_under_queries(SCISSOR FOG "query id=q\n", "scissor_test=true");
    assert_one_cause(run, "query.count");
}

#define LIT "basic_effect lighting=true\n"

/* Fog fails, and so do cases of another rule. Lighting passes too often to be their condition. */
static results *fog_and_others(int count, const char *commands, const char *message) {
    results *run = healthy_run(1);
    add(run, 6, "effect.fog", FOG LIT, WRONG);
    add(run, 2, "effect.fog", FOG, WRONG);
    add(run, 8, "effect.lighting", LIT, NULL);
    add(run, 8, "other.rule", "clear\n", NULL);
    add(run, count, "other.rule", commands, message);
    return run;
}

static void a_stray_case_joins_the_cause_that_it_resembles(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = fog_and_others(1, LIT, WRONG);
    assert_one_cause(run, "effect.fog");
    assert_int_equal(cause_at(run, 0)->cells->len, 9);
    assert_true(cause_at(run, 0)->guess);
    assert_string_equal(cause_at(run, 0)->summary,
                        "The picture is wrong in every case of the rule.");
}

static void what_is_unlike_or_graver_is_no_stray(G_GNUC_UNUSED void **state) {
    g_autoptr(results) unlike = fog_and_others(1, SCISSOR, WRONG);
    g_autoptr(results) graver = fog_and_others(1, LIT, "the player was killed");
    results_case(graver, graver->cases->len - 1)->cells->status = STATUS_CRASH;
    results *runs[] = {unlike, graver};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        causes_find(runs[i]);
        assert_int_equal(runs[i]->causes->len, 2);
        assert_int_equal(cause_at(runs[i], 0)->cells->len, 8);
    }
}

static void the_same_wrong_colour_decides_a_doubtful_stray(G_GNUC_UNUSED void **state) {
    g_autoptr(results) same = fog_and_others(7, LIT, WRONG);
    assert_one_cause(same, "effect.fog");
    g_autoptr(results) other = fog_and_others(7, LIT, OTHERWISE_WRONG);
    causes_find(other);
    assert_int_equal(other->causes->len, 2);
}

static void a_run_with_many_faults_asks_more_of_a_stray(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = fog_and_others(7, LIT, WRONG);
    for (int i = 0; i < 10; i++) {
        g_autofree char *rule = g_strdup_printf("fine.r%d", i);
        g_autofree char *message = g_strdup_printf("error in `clear`: fault%d", i);
        add(run, 1, rule, "clear\n", message);
    }
    causes_find(run);
    assert_int_equal(run->causes->len, 12);
}

static void a_failed_variation_joins_the_fault_that_it_ran_into(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = fog_and_others(0, "", NULL);
    add(run, 2, "fine.r1", LIT, "only in the variation near_miss, after a draw: " OTHERWISE_WRONG);
    assert_one_cause(run, "effect.fog");
    assert_true(g_str_has_prefix(cause_at(run, 0)->summary, "The picture is wrong in "));
}

static void cases_that_rely_on_a_rule_by_different_traits_join_it(G_GNUC_UNUSED void **state) {
    for (int stated = 0; stated < 2; stated++) {
        g_autoptr(results) run = healthy_run(1);
        add(run, 4, "viewport.cut", SCISSOR, WRONG);
        add(run, 3, "query.count", "query id=q\nviewport rect=1,1,2,2\n", OTHERWISE_WRONG);
        add(run, 5, "query.count", "query id=q\n", NULL);
        rule_named(run, "viewport.cut")->used_by = stated ? "viewport" : NULL;
        causes_find(run);
        assert_int_equal(run->causes->len, 2 - stated);
        assert_string_equal(cause_at(run, 0)->rule, "viewport.cut");
    }
}

/* A trait that is misspelt, or whose field was renamed, would silently match nothing. */
static void the_shipped_rules_are_used_by_traits_that_cases_have(G_GNUC_UNUSED void **state) {
    g_autoptr(suite) cases = suite_open(SOURCE_DIR "/cases", NULL, NULL, NULL);
    g_autoptr(results) run = results_new();
    for (size_t i = 0; i < suite_count(cases); i++) {
        g_autoptr(case_plan) plan = suite_build(cases, suite_case_at(cases, i), NULL);
        traits_keep(run, results_add_case(run, suite_case_at(cases, i)), plan);
    }
    g_autoptr(GPtrArray) rules = suite_rules(cases, NULL);
    assert_string_equal(rule_named(run, "viewport.scissor")->used_by, "scissor_test=true");
    for (guint i = 0; i < rules->len; i++) {
        const suite_rule *rule = rules->pdata[i];
        g_auto(GStrv) traits = g_strsplit(rule->used_by ? rule->used_by : "", ", ", 0);
        for (char **trait = traits; *trait; trait++) {
            if (!g_hash_table_contains(run->trait_places, *trait)) {
                fail_msg("the rule %s is used by '%s', which no case has", rule->id, *trait);
            }
        }
    }
}

static void a_pervasive_gl_fault_hides_no_other_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = two_faults();
    for (guint row = 0; row < run->cases->len; row++) {
        result_cell *cell = results_case(run, row)->cells;
        g_autoptr(result_failure) before = cell->failure;
        fail_cell(cell,
                  row % 2
                      ? "error in `device`: glEnable(GL_ONE): it is outside gl21"
                      : "error in `clear`: glEnable(_): it is outside gl21, before the greeting");
        if (before) {
            result_failure_add(cell->failure, 1, WRONG);
        }
    }
    causes_find(run);
    assert_null(cause_at(run, 0)->rule);
    assert_string_equal(cause_at(run, 0)->summary,
                        "The guard reports \"glEnable: it is outside gl21\"; --allow-gl-fault "
                        "glEnable shows what else differs.");
    assert_int_equal(cause_at(run, 0)->cells->len, run->cases->len);
    assert_int_equal(run->causes->len, 3);
    assert_string_equal(cause_at(run, 1)->rule, "effect.fog");
    assert_string_equal(cause_at(run, 2)->rule, "viewport.scissor");
}

static void a_column_that_always_crashes_is_one_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = two_faults();
    results_add_column(run, "llvmpipe", "es20");
    for (guint row = 0; row < run->cases->len; row++) {
        result_cell *cell = &results_case(run, row)->cells[1];
        fail_cell(cell, "the player was killed");
        cell->status = STATUS_CRASH;
    }
    causes_find(run);
    assert_int_equal(run->causes->len, 3);
    assert_int_equal(cause_at(run, 1)->cells->len, 7);
}

static void faults_of_different_profiles_stay_apart(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(2);
    for (int column = 0; column < 2; column++) {
        fail_cell(&add(run, 1, column ? "a.one" : "b.two", FOG, NULL)->cells[column], WRONG);
    }
    causes_find(run);
    assert_int_equal(run->causes->len, 2);
}

static void a_telling_diagnosis_joins_rules_and_a_vague_one_does_not(G_GNUC_UNUSED void **state) {
    for (int vague = 0; vague < 2; vague++) {
        g_autoptr(results) run = healthy_run(1);
        for (int i = 0; i < 2; i++) {
            result_case *row = add(run, 1, i ? "a.one" : "b.two", i ? FOG : SCISSOR, WRONG);
            g_array_index(row->cells->failure->findings, result_finding, 0).diagnosis =
                g_strdup(vague ? "wrong only on edges" : "upside down");
        }
        causes_find(run);
        assert_int_equal(run->causes->len, 1 + vague);
    }
}

static void the_values_that_fail_are_listed(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(1);
    add(run, 2, "texture.formats", "texture id=t size=1,1 format=Rg32\n", WRONG);
    add(run, 2, "texture.formats", "texture_cube id=t size=1 format=Alpha8\n", WRONG);
    add(run, 5, "texture.formats", "texture id=t size=1,1 format=Bgr565\n", NULL);
    causes_find(run);
    assert_non_null(strstr(cause_at(run, 0)->summary, "where `format` is one of Alpha8, Rg32."));
}

static void known_failures_do_not_hide_a_new_one(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = two_faults();
    for (guint row = 0; row < run->cases->len; row++) {
        result_cell *cell = results_case(run, row)->cells;
        cell->status = cell->failure ? STATUS_EXPECTED_FAIL : cell->status;
    }
    add(run, 1, "effect.fog", FOG, WRONG);
    causes_find(run);
    assert_int_equal(run->known_causes->len, 2);
    assert_int_equal(run->causes->len, 1);
    assert_int_equal(cause_at(run, 0)->cells->len, 1);
}

static void many_causes_are_brief_and_missing_checks_come_last(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(1);
    for (int i = 0; i < 70; i++) {
        g_autofree char *wrong = g_strdup_printf("wrong.r%d", i);
        g_autofree char *unchecked = g_strdup_printf("unchecked.r%d", i);
        add(run, 2, wrong, "clear\n", WRONG);
        add(run, 1, unchecked, "clear\n", ACCEPTED);
    }
    add(run, 3, "z.crash", "clear\n", "the player was killed")->cells->status = STATUS_CRASH;
    result_case *crashed = results_case(run, run->cases->len - 2);
    crashed->cells->status = STATUS_CRASH;
    causes_find(run);
    assert_int_equal(cause_at(run, 0)->kind, CAUSE_UNCHECKED);
    assert_int_equal(cause_at(run, 0)->rules->len, 70);

    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    terminal screen = terminal_open(stream);
    terminal_print_results(&screen, run, NULL, "out");
    fclose(stream);
    assert_true(g_regex_match_simple(
        "(?s)^213 cells fail, for 73 causes.*Crashes and hangs\n    2 z.crash  It holds. Source: a "
        "spec"
        ".*Wrong pictures.*argument-checks.*\n   70 unchecked.*\n25 more in index.html",
        text, 0, 0));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    assert_in_range(g_strv_length(lines), 100, 125);
}

static void skip_cases(results *run, int count, const char *commands, const char *lacks) {
    for (int i = 0; i < count; i++) {
        result_case *row = add(run, 1, NULL, commands, NULL);
        for (guint column = 0; column < run->columns->len; column++) {
            row->cells[column] = (result_cell){
                .status = STATUS_SKIP, .outcome = VERDICT_UNIMPLEMENTED, .detail = lacks};
        }
    }
}

static void what_is_missing_is_ranked_by_the_cases_that_it_unlocks(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = healthy_run(2);
    skip_cases(run, 2, "query id=q\n", "the verb query");
    skip_cases(run, 9, "query id=q\nsprite\n", "the verb sprite; the verb query");
    skip_cases(run, 3, "clear vector=0,0,0,1\n", "the field vector");
    skip_cases(run, 1, "query id=q\nclear vector=0,0,0,1\n", "the verb query");
    for (int again = 0; again < 2; again++) {
        causes_find(run);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint i = 0; i < run->missing->len; i++) {
            const result_lack *each = &g_array_index(run->missing, result_lack, i);
            g_string_append_printf(text, "%s %d/%d\n", each->what, each->unlocks, each->needed_by);
        }
        assert_string_equal(text->str,
                            "the field vector 3/4\nthe verb query 3/12\nthe verb sprite 9/9\n");
        assert_string_equal(results_case(run, run->cases->len - 1)->cells[1].detail,
                            "the verb query; the field vector");
    }
}

static void traits_are_what_a_script_says(G_GNUC_UNUSED void **state) {
    g_autoptr(results) run = results_new();
    const result_case *row = add(run, 1, NULL,
                                 "draw_text text=\"a \\\" scale=-1,1\"\n"
                                 "draw_indexed base_vertex=-3\nbasic_effect alpha=1 fog=false\n",
                                 NULL);
    traits_renumber(run);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < row->traits->len; i++) {
        g_string_append_printf(text, "%s|",
                               (char *)run->traits->pdata[g_array_index(row->traits, guint, i)]);
    }
    assert_string_equal(text->str,
                        "base_vertex|base_vertex<0|basic_effect|device|draw_indexed|draw_indexed "
                        "base_vertex|draw_indexed base_vertex<0|draw_text|read_pixels|");
}

static bool has_trait(const char *commands, const char *trait) {
    g_autoptr(results) run = results_new();
    add(run, 1, NULL, commands, NULL);
    return g_hash_table_contains(run->trait_places, trait);
}

static void traits_tell_the_state_that_a_clear_runs_under(G_GNUC_UNUSED void **state) {
    static const char trait[] = "clear under scissor_test=true";
    assert_true(has_trait(SCISSOR "clear\n", trait));
    assert_false(has_trait("clear\n" SCISSOR, trait));
    assert_false(has_trait(SCISSOR "rasterizer\nclear\n", trait));
}

static void a_detour_is_a_back_buffer_that_is_left_and_not_cleared(G_GNUC_UNUSED void **state) {
    assert_true(has_trait("set_targets targets=t\nset_targets\n", "detour"));
    assert_false(has_trait("set_targets targets=t\nset_targets\nclear\n", "detour"));
    assert_false(has_trait("set_targets\n", "detour"));
}

static void every_failing_cell_has_exactly_one_cause(G_GNUC_UNUSED void **state) {
    static const char *const commands[] = {FOG, SCISSOR, (FOG SCISSOR), "clear\n", ""};
    static const char *const messages[] = {WRONG, WRONG, ACCEPTED, "error in `clear`: no", "`", ""};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        g_autoptr(results) run = healthy_run(3);
        guint failing = 0;
        for (int i = 0; i < round * 3; i++) {
            g_autofree char *rule = g_strdup_printf("r.r%d", g_rand_int_range(random, 0, round));
            result_case *row =
                add(run, 1, i % 7 ? rule : NULL, commands[g_rand_int_range(random, 0, 5)], NULL);
            for (int column = 0; column < 3; column++) {
                if (g_rand_boolean(random)) {
                    fail_cell(&row->cells[column], messages[g_rand_int_range(random, 0, 6)]);
                    failing++;
                }
            }
        }
        causes_find(run);
        for (guint i = 0; i < run->causes->len; i++) {
            const GArray *cells = cause_at(run, i)->cells;
            assert_true(i == 0 || cells->len <= cause_at(run, i - 1)->cells->len);
            for (guint k = 0; k < cells->len; k++, failing--) {
                cell_place place = g_array_index(cells, cell_place, k);
                result_cell *cell = &results_case(run, place.row)->cells[place.column];
                assert_int_equal(cell->status, STATUS_FAIL);
                cell->status = STATUS_PASS;
            }
        }
        assert_int_equal(failing, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_faults_under_four_rules_are_two_causes),
        SCRATCH_TEST(shards_that_are_read_again_give_the_same_causes),
        cmocka_unit_test(results_without_traits_are_grouped_by_rule),
        cmocka_unit_test(one_error_text_is_one_cause),
        cmocka_unit_test(aborts_are_told_apart_by_their_last_words),
        cmocka_unit_test(cases_that_can_pass_are_grouped_by_when_they_fail),
        cmocka_unit_test(the_rule_that_is_stated_first_is_blamed_among_equals),
        SCRATCH_TEST(a_rule_is_blamed_for_the_cases_that_rely_on_it),
        cmocka_unit_test(a_rule_is_not_blamed_for_cases_that_do_not_use_it),
        cmocka_unit_test(a_rule_that_fails_only_in_larger_cases_explains_nothing),
        cmocka_unit_test(a_stray_case_joins_the_cause_that_it_resembles),
        cmocka_unit_test(what_is_unlike_or_graver_is_no_stray),
        cmocka_unit_test(the_same_wrong_colour_decides_a_doubtful_stray),
        cmocka_unit_test(a_run_with_many_faults_asks_more_of_a_stray),
        cmocka_unit_test(a_failed_variation_joins_the_fault_that_it_ran_into),
        cmocka_unit_test(cases_that_rely_on_a_rule_by_different_traits_join_it),
        cmocka_unit_test(the_shipped_rules_are_used_by_traits_that_cases_have),
        cmocka_unit_test(a_pervasive_gl_fault_hides_no_other_cause),
        cmocka_unit_test(a_column_that_always_crashes_is_one_cause),
        cmocka_unit_test(faults_of_different_profiles_stay_apart),
        cmocka_unit_test(a_telling_diagnosis_joins_rules_and_a_vague_one_does_not),
        cmocka_unit_test(the_values_that_fail_are_listed),
        cmocka_unit_test(known_failures_do_not_hide_a_new_one),
        cmocka_unit_test(many_causes_are_brief_and_missing_checks_come_last),
        cmocka_unit_test(what_is_missing_is_ranked_by_the_cases_that_it_unlocks),
        cmocka_unit_test(traits_are_what_a_script_says),
        cmocka_unit_test(traits_tell_the_state_that_a_clear_runs_under),
        cmocka_unit_test(a_detour_is_a_back_buffer_that_is_left_and_not_cleared),
        cmocka_unit_test(every_failing_cell_has_exactly_one_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
