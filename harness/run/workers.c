#include "run/workers.h"

#include "run/link.h"
#include "run/process.h"

void workers_stop(stop_signal *stop, GError *error) {
    if (error && (g_error_matches(error, PLAYER_ERROR, PLAYER_CANCELLED) ||
                  !g_atomic_pointer_compare_and_exchange(&stop->error, NULL, error))) {
        g_error_free(error);
    }
    stop->stopping = true;
}

bool workers_stopping(const stop_signal *stop) {
    return stop->stopping || process_interrupted();
}

typedef struct {
    size_t count;
    workers_task *task;
    void *context;
    stop_signal *stop;
    atomic_size_t next;
    atomic_int started;
} task_list;

static void *take_tasks(void *data) {
    task_list *tasks = data;
    int worker = tasks->started++;
    for (size_t i; !workers_stopping(tasks->stop) && (i = tasks->next++) < tasks->count;) {
        GError *error = NULL;
        if (!tasks->task(tasks->context, i, worker, &error)) {
            workers_stop(tasks->stop, error);
        }
    }
    return NULL;
}

void workers_for_each(size_t count, int jobs, workers_task *task, void *context,
                      stop_signal *stop) {
    task_list tasks = {count, task, context, stop, 0, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < MIN(count, (size_t)jobs); i++) {
        g_ptr_array_add(threads, g_thread_new("worker", take_tasks, &tasks));
    }
    take_tasks(&tasks);
    for (guint i = 0; i < threads->len; i++) {
        g_thread_join(threads->pdata[i]);
    }
}
