#include "cli/run_options.h"

#include <stdio.h>

static exit_status list(const cli_command *self, int argc, char **argv) {
    g_auto(case_choice) choice = {0};
    g_autofree GOptionEntry *paths = path_options(&choice);
    g_autofree GOptionEntry *subset = subset_options(&choice);
    const GOptionEntry *tables[] = {paths, subset, NULL};
    choice.globs = command_parse(self, tables, argc, argv, 0, G_MAXUINT);
    if (!choice.globs) {
        return EXIT_BAD_INPUT;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(selection) selected = selection_open(&choice, &error);
    if (!selected) {
        return command_fail(error);
    }
    for (guint i = 0; i < selected->chosen->len; i++) {
        puts(((const suite_case *)selected->chosen->pdata[i])->name);
    }
    return EXIT_PASSED;
}

const cli_command list_command = {"list", "[GLOB...]", "Print the names of cases, one a line.",
                                  "  glconform list 'stencil.*'\n"
                                  "  glconform list --scope xna --shard 2/4\n",
                                  list};
