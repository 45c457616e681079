/* What differs between two runs, in the cells that both played. */
#pragma once

#include "report/results.h"

typedef enum {
    CHANGE_BROKEN,      /* it fails, and did not */
    CHANGE_FIXED,       /* it passes, and failed */
    CHANGE_OTHER_FAULT, /* it fails in another way */
    CHANGE_OTHER,       /* such as a pass that became a skip */
    CHANGE_COUNT
} change_kind;

typedef struct {
    change_kind kind;
    guint row, column; /* in the later run */
    const result_cell *before;
} change;

/* "newly failing", "fixed", ... */
const char *change_name(change_kind kind);

/* An array of change, by kind and then by name. */
GArray *changes_find(const results *run, const results *earlier);

/* Appends "2 newly failing, 1 fixed", or "no change". */
void append_change_counts(GString *into, const GArray *changes);
