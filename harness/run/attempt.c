#include "run/attempt.h"

#include "effects/mgfx.h"

/* It has one of the two. */
struct mgfx_form {
    GString *script;
    char *obstacle;
};

static void mgfx_form_free(mgfx_form *form) {
    if (form->script) {
        g_string_free(form->script, true);
    }
    g_free(form->obstacle);
    g_free(form);
}

void built_case_clear(built_case *built) {
    g_clear_pointer(&built->plan, plan_free);
    g_clear_pointer(&built->reference, reply_free);
    g_clear_pointer(&built->mgfx, mgfx_form_free);
}

size_t built_case_size(const built_case *built) {
    const GArray *expectations = built->plan->expectations;
    size_t size = 1024 + built->plan->script->allocated_len +
                  built->plan->command_lines->len * sizeof(int) +
                  expectations->len * sizeof(expectation);
    for (guint i = 0; i < expectations->len; i++) {
        const expectation *expected = &g_array_index(expectations, expectation, i);
        if (expected->kind == EXPECT_PIXELS && expected->pixels.computed) {
            size += (size_t)expected->pixels.width * expected->pixels.height * sizeof(plan_pixel);
        } else if (expected->kind == EXPECT_BYTES) {
            size += g_bytes_get_size(expected->bytes);
        }
    }
    return size + (built->reference ? built->reference->used : 0);
}

bool built_case_add_reference(built_case *built, player_link *reference, GError **error) {
    const greeting *hello = link_greet(reference, error);
    if (!hello) {
        return false;
    }
    g_auto(verdict) judged = {0};
    if (!judge_can_play(built->which, built->plan, hello, &judged)) {
        return true;
    }
    const reply *answer = link_play(reference, built->plan->script, "bands", error);
    if (!answer) {
        g_prefix_error(error, "the CPU reference could not draw %s: ", built->which->name);
        return false;
    }
    built->reference = reply_copy(answer);
    return true;
}

void attempt_clear(attempt *played) {
    verdict_clear(&played->judged);
    g_free(played->no_reply_reason);
    *played = (attempt){0};
}

static cell_status status_of(verdict_outcome outcome) {
    if (outcome == VERDICT_UNSUPPORTED || outcome == VERDICT_UNIMPLEMENTED) {
        return STATUS_SKIP;
    }
    return outcome == VERDICT_FAIL ? STATUS_FAIL : STATUS_PASS;
}

/* The script with its effects in the player's format; or NULL, and a verdict that says why not. */
static const GString *script_for(const built_case *built, const greeting *hello, verdict *out) {
    if (!hello->wants_mgfx || !script_verb_set_has(&built->plan->verbs, VERB_compiled_effect)) {
        return built->plan->script;
    }
    mgfx_form **kept = &((built_case *)built)->mgfx;
    if (g_once_init_enter(kept)) {
        mgfx_form *form = g_new0(mgfx_form, 1);
        form->script = mgfx_script(built->plan->script, &form->obstacle);
        g_once_init_leave(kept, form);
    }
    if ((*kept)->obstacle) {
        out->outcome = VERDICT_UNIMPLEMENTED;
        out->detail = g_strconcat("a form in MGFX for ", (*kept)->obstacle, NULL);
    }
    return (*kept)->script;
}

bool attempt_send(const built_case *built, const run_column *column, player_link *link,
                  const char *request_flags, attempt *out) {
    const GString *text = judge_can_play(built->which, built->plan, column->hello, &out->judged)
                              ? script_for(built, column->hello, &out->judged)
                              : NULL;
    if (!text) {
        out->status = status_of(out->judged.outcome);
        return false;
    }
    g_autofree char *scene = NULL;
    if (column->scene_scratch) {
        g_autofree char *absolute = g_canonicalize_filename(built->which->file, NULL);
        scene = g_filename_to_uri(absolute, NULL, NULL);
    }
    link_send(link, text, scene ? scene : request_flags);
    return true;
}

void built_case_judge(const built_case *built, const run_column *column, const reply *answer,
                      golden_store *goldens, verdict *judged) {
    judge_reply(built->plan, column->hello, answer, goldens, built->reference, judged);
    if (column->centres) {
        centre_check_rejudge(column->centres, built, column->hello, answer, goldens, judged);
    }
}

bool attempt_receive(const built_case *built, const run_column *column, player_link *link,
                     golden_store *goldens, attempt *out, GError **error) {
    g_autoptr(GError) failure = NULL;
    out->answer = link_receive(link, &failure);
    if (out->answer) {
        built_case_judge(built, column, out->answer, goldens, &out->judged);
        out->status = status_of(out->judged.outcome);
    } else if (failure->code == PLAYER_CRASHED || failure->code == PLAYER_TIMED_OUT) {
        out->status = failure->code == PLAYER_CRASHED ? STATUS_CRASH : STATUS_TIMEOUT;
        out->judged.outcome = VERDICT_FAIL;
        out->no_reply_reason = g_strdup(failure->message);
    } else {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

bool attempt_play(const built_case *built, const run_column *column, player_link *link,
                  const char *request_flags, golden_store *goldens, attempt *out, GError **error) {
    return !attempt_send(built, column, link, request_flags, out) ||
           attempt_receive(built, column, link, goldens, out, error);
}

bool attempt_lacks_golden(const attempt *played) {
    for (guint i = 0; played->judged.findings && i < played->judged.findings->len; i++) {
        const finding *wrong = played->judged.findings->pdata[i];
        if (wrong->golden && !wrong->expected) {
            return true;
        }
    }
    return false;
}

char *attempt_describe(const attempt *played, const suite_case *which) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; played->judged.findings && i < played->judged.findings->len; i++) {
        const finding *wrong = played->judged.findings->pdata[i];
        g_string_append_printf(text, "\n  %s:%d: %s", which->file, wrong->line, wrong->message);
    }
    if (played->no_reply_reason || played->status == STATUS_SKIP) {
        g_string_append_printf(text, "\n  %s:%d: %s", which->file, which->line,
                               played->no_reply_reason ? played->no_reply_reason
                                                       : played->judged.detail);
    }
    return g_string_free(text, FALSE);
}
