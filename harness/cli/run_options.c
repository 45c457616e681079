#include "cli/run_options.h"

#include <sched.h>

enum {
    MOST_JOBS = 256
};

GOptionEntry *path_options(case_choice *choice) {
    const GOptionEntry entries[] = {
        {"cases", 0, 0, G_OPTION_ARG_FILENAME, &choice->cases,
         "A folder of cases, or one file (default: the shipped suite)", "PATH"},
        {"goldens", 0, 0, G_OPTION_ARG_FILENAME, &choice->goldens,
         "Their goldens (default: goldens/ beside a folder named cases, or inside any other)",
         "DIR"},
        G_OPTION_ENTRY_NULL};
    return g_memdup2(entries, sizeof entries);
}

GOptionEntry *subset_options(case_choice *choice) {
    const GOptionEntry entries[] = {
        {"scope", 0, 0, G_OPTION_ARG_FILENAME, &choice->scope,
         "xna leaves out the cases of rules that hold only for EasyGL (default: all)", "SCOPE"},
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, &choice->shard,
         "Only the Kth of N equal parts, counted from 1", "K/N"},
        G_OPTION_ENTRY_NULL};
    return g_memdup2(entries, sizeof entries);
}

GOptionEntry *gate_options(gate_files *files) {
    const GOptionEntry entries[] = {
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &files->baseline,
         "Known failures and skips, as rows of CELL,Status", "FILE"},
        {"skips", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files->skips,
         "Regular expressions of cells not to play; repeatable", "FILE"},
        {"flakes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files->flakes,
         "Regular expressions of cells that may pass on another try; repeatable", "FILE"},
        G_OPTION_ENTRY_NULL};
    return g_memdup2(entries, sizeof entries);
}

GOptionEntry *jobs_option(int *jobs) {
    cpu_set_t allowed;
    *jobs = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    *jobs = MIN(*jobs, MOST_JOBS);
    const GOptionEntry entries[] = {
        {"jobs", 'j', 0, G_OPTION_ARG_INT, jobs,
         "How many players work at once (default: one for each processor)", "N"},
        G_OPTION_ENTRY_NULL};
    return g_memdup2(entries, sizeof entries);
}

bool check_jobs(const cli_command *self, int jobs) {
    if (jobs < 1 || jobs > MOST_JOBS) {
        command_misuse(self, "-j must be from 1 to %d", MOST_JOBS);
        return false;
    }
    return true;
}
