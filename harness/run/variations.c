#include "run/variations.h"

void varied_case_clear(varied_case *varied) {
    varied_plan_clear(&varied->built.varied);
    reply_free(varied->built.reference);
    *varied = (varied_case){0};
}

char *variation_row(variation which, const run_column *column) {
    return g_strconcat(GATE_VARIATION_ROW, variation_name(which), "@", column->name, NULL);
}

static varied_cell cell_of(const run_request *request, const suite_case *which,
                           const run_column *column) {
    return (varied_cell){which->name, column->hello, request->selected->scope};
}

variation_set variations_wanted(const run_request *request, const suite_case *which,
                                const run_column *column) {
    /* A scene command is given the scene's file, and never sees a script. */
    if (column->scene_scratch) {
        return 0;
    }
    varied_cell cell = cell_of(request, which, column);
    variation_set wanted =
        request->variations.named ? request->variations.set : variations_by_default(&cell);
    for (variation each = 0; request->gate->known && each < VARIATION_COUNT; each++) {
        g_autofree char *row = (wanted >> each) & 1 ? variation_row(each, column) : NULL;
        if (row && baseline_find(request->gate->known, row)) {
            wanted &= ~(1U << each);
        }
    }
    return wanted;
}

bool varied_case_build_next(const run_request *request, const built_case *plain,
                            const run_column *column, variation_set *left, varied_case *varied) {
    varied_cell cell = cell_of(request, plain->which, column);
    varied_case_clear(varied);
    while (*left) {
        varied->which = __builtin_ctz(*left);
        *left &= *left - 1;
        varied_plan made;
        if (vary(varied->which, plain->plan, &cell, &made)) {
            varied->built = (built_case){.which = plain->which, .plan = made.plan, .varied = made};
            if (plain->reference) {
                varied->built.reference = varied_reply_renumber(&made, plain->reference);
            }
            return true;
        }
    }
    return false;
}

static void name_variation(variation which, char **message) {
    g_autofree char *old = *message;
    *message = g_strdup_printf("only in the variation %s, %s: %s", variation_name(which),
                               variation_summary(which), old);
}

bool varied_case_failed(const varied_case *varied, const run_column *column, golden_store *goldens,
                        attempt *played) {
    const built_case *built = &varied->built;
    g_autoptr(reply) forgiven = played->status == STATUS_FAIL && played->answer
                                    ? varied_reply_forgive(&built->varied, played->answer)
                                    : NULL;
    if (forgiven) {
        verdict_clear(&played->judged);
        built_case_judge(built, column, forgiven, goldens, &played->judged);
    }
    if (played->judged.outcome != VERDICT_FAIL) {
        return false;
    }
    if (played->no_reply_reason) {
        name_variation(varied->which, &played->no_reply_reason);
    } else {
        name_variation(varied->which, &((finding *)played->judged.findings->pdata[0])->message);
    }
    return true;
}
