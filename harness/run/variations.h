/* The variations of a cell in a run. Only a cell whose plain case has passed is varied, so a
 * variation never adds to a failure that is there already. */
#pragma once

#include "run/run.h"

/* One variation of a case, ready to be played on one column. Starts zeroed. */
typedef struct {
    variation which;
    built_case built; /* its plan is NULL if there is no variation */
} varied_case;

void varied_case_clear(varied_case *varied);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(varied_case, varied_case_clear)

/* Those that the request asks of the cell, less those that the baseline skips. */
variation_set variations_wanted(const run_request *request, const suite_case *which,
                                const run_column *column);

/* Takes variations out of `*left` until one applies, and builds that. Returns false if none does.
 * `plain` must outlast the result. */
bool varied_case_build_next(const run_request *request, const built_case *plain,
                            const run_column *column, variation_set *left, varied_case *varied);

/* Completes the verdict of attempt_receive, and returns whether the variation went wrong. Its
 * messages then name it. */
bool varied_case_failed(const varied_case *varied, const run_column *column, golden_store *goldens,
                        attempt *played);

/* The name of the baseline's row that skips a variation on a column. Free with g_free. */
char *variation_row(variation which, const run_column *column);
