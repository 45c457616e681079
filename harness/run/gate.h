/* Decides, from the baseline, the skips and the flakes, what passes. docs/gate.md has the rules. */
#pragma once

#include "run/attempt.h"
#include "run/baseline.h"
#include "run/selection.h"

/* Any pointer may be NULL. */
typedef struct {
    char *baseline;
    GStrv skips, flakes;
} gate_files;

void gate_files_clear(gate_files *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gate_files, gate_files_clear)

/* Threads may share it for as long as nothing changes it. */
typedef struct {
    const char *baseline_path;
    baseline *known;           /* NULL without a baseline */
    GPtrArray *skips, *flakes; /* for patterns_match */
} gate;

/* With `may_be_new`, a baseline that does not exist yet is empty. `files` must outlast the gate. */
gate *gate_open(const gate_files *files, bool may_be_new, GError **error);
void gate_free(gate *unused);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gate, gate_free)

typedef struct {
    cell_status status;
    cell_status improved; /* the X of UnexpectedImprovement(X) */
    char *why;            /* what the baseline has to do with it, or NULL */
    char *skip_row;       /* the name of the row that an unexpected skip lacks, or NULL */
} ruling;

void ruling_clear(ruling *unused);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ruling, ruling_clear)

ruling gate_rule(const gate *rules, const built_case *built, const lineup_column *column,
                 const attempt *made);

/* Why a row of the baseline is no longer true of the suite or its players, or NULL. A row that
 * this run cannot speak for is not stale. */
const char *gate_staleness(const baseline_row *row, const selection *selected,
                           const GPtrArray *columns);

/* The name of the row that expects the column to be unavailable. Free with g_free. */
char *gate_column_row(const lineup_column *column);

/* Adds the problems of stale rows, and of unavailable columns that the baseline does not expect. */
void gate_check_baseline(const gate *rules, const selection *selected, const GPtrArray *columns,
                         results *found);
