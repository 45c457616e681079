/* Child processes that cannot outlive glconform, and the signals that interrupt it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;                 /* 0 when there is none */
    int input, output, errors; /* our ends of its streams, which never block; -1 once closed */
} child_process;

/* Starts `argv` in a process group of its own. The group is killed when glconform ends, even by
 * SIGKILL. Returns 0 or an errno. */
int process_start(child_process *child, char *const *argv, char *const *environment);

/* Whether the process has ended. It still needs process_end. */
bool process_has_ended(const child_process *child);

/* Kills the whole group, closes the streams, and returns the wait status of the process. */
int process_end(child_process *child);

/* "exited with status 1" or "was killed by signal 11 (Segmentation fault)". Free with g_free. */
char *process_describe_end(int wait_status);

/* Closes `*stream` if it is open, and sets it to -1. */
void process_close(int *stream);

/* From now on SIGINT, SIGTERM and SIGHUP only set process_interrupted. */
void process_catch_interrupts(void);
bool process_interrupted(void);

/* Ends glconform by the signal that interrupted it, if one did, as its parent expects. */
void process_die_if_interrupted(void);
