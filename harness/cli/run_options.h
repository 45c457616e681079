/* The options that several commands share. Each function returns a table for command_parse that
 * fills its argument, which starts zeroed. Free the table with g_free. */
#pragma once

#include "cli/command.h"
#include "run/gate.h"

/* --cases and --goldens. */
GOptionEntry *path_options(case_choice *choice);

/* --scope and --shard. */
GOptionEntry *subset_options(case_choice *choice);

/* --baseline, --skips and --flakes. */
GOptionEntry *gate_options(gate_files *files);

/* -j, which defaults to the number of processors that glconform may use. */
GOptionEntry *jobs_option(int *jobs);

/* Says so if the value of -j is out of range. */
bool check_jobs(const cli_command *self, int jobs);
