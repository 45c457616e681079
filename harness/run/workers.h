/* Threads that stop together, at the first error. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Starts zeroed. */
typedef struct {
    atomic_bool stopping; /* for link_cancel_on */
    GError *error;        /* the first; its reader frees it */
} stop_signal;

/* Takes `error`, which may be NULL, and keeps it unless it only says that a wait was cancelled. */
void workers_stop(stop_signal *stop, GError *error);

/* Also true after SIGINT and its kin. */
bool workers_stopping(const stop_signal *stop);

/* `worker` is below `jobs`, and the same for all calls on one thread. */
typedef bool workers_task(void *context, size_t index, int worker, GError **error);

/* Calls `task` for each index below `count`, on up to `jobs` threads, until one fails. */
void workers_for_each(size_t count, int jobs, workers_task *task, void *context, stop_signal *stop);
