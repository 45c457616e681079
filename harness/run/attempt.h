/* One play of one case on one player, and what the judge made of it. */
#pragma once

#include "report/results.h"
#include "run/columns.h"
#include "vary/vary.h"

typedef struct mgfx_form mgfx_form;

/* A case that is ready to be played on any column. */
typedef struct built_case {
    const suite_case *which;
    case_plan *plan;
    reply *reference;   /* for goldens from outside that have no band; otherwise NULL */
    varied_plan varied; /* zeros unless `plan` is a variation's */
    mgfx_form *mgfx;    /* made once, by the first attempt on a player that asks for MGFX */
} built_case;

void built_case_clear(built_case *built);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(built_case, built_case_clear)

static inline const case_plan *built_case_plain_plan(const built_case *built) {
    return built->varied.plain ? built->varied.plain : built->plan;
}

/* About how much memory it holds. */
size_t built_case_size(const built_case *built);

/* Keeps a copy of what the CPU reference draws, if it can play the case. */
bool built_case_add_reference(built_case *built, player_link *reference, GError **error);

/* Judges a reply of the column's player, by its own pixel centres where the case allows that. */
void built_case_judge(const built_case *built, const run_column *column, const reply *answer,
                      golden_store *goldens, verdict *judged);

/* Starts zeroed. */
typedef struct {
    cell_status status; /* STATUS_PASS, _SKIP, _FAIL, _CRASH or _TIMEOUT */
    verdict judged;
    char *no_reply_reason; /* why there was no reply */
    const reply *answer;   /* lasts until the next call on the link; may be NULL */
} attempt;

void attempt_clear(attempt *played);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(attempt, attempt_clear)

/* Sends the case, unless the column's player cannot play it: then it returns false, and `out` is
 * complete. `request_flags` may be NULL. */
bool attempt_send(const built_case *built, const run_column *column, player_link *link,
                  const char *request_flags, attempt *out);

/* Receives and judges the reply to the oldest case sent. A crash or hang is a status. It is an
 * error if the player cannot be started, or the wait was cancelled. `goldens` may be NULL. */
bool attempt_receive(const built_case *built, const run_column *column, player_link *link,
                     golden_store *goldens, attempt *out, GError **error);

/* attempt_send, then attempt_receive. */
bool attempt_play(const built_case *built, const run_column *column, player_link *link,
                  const char *request_flags, golden_store *goldens, attempt *out, GError **error);

/* Whether it failed because a golden is missing. */
bool attempt_lacks_golden(const attempt *played);

/* Why it did not pass: each `file:line: message` indented on a new line. Free with g_free. */
char *attempt_describe(const attempt *played, const suite_case *which);
