#include "tests/suite/scratch_cases.h"

int scratch_setup(void **state) {
    scratch *here = *state = g_new0(scratch, 1);
    here->folder = g_dir_make_tmp("glconform-a-folder-whose-name-is-too-long-for-lua-XXXXXX", NULL);
    return here->folder == NULL;
}

static void forget(scratch *here) {
    g_clear_pointer(&here->plan, plan_free);
    g_clear_pointer(&here->cases, suite_free);
    g_clear_error(&here->error);
}

int scratch_teardown(void **state) {
    scratch *here = *state;
    char *command[] = {"rm", "-r", here->folder, NULL};
    bool ran =
        g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
    forget(here);
    g_free(here->folder);
    g_free(here);
    return !ran;
}

void scratch_write(scratch *here, const char *file, const char *text) {
    g_autofree char *path = g_build_filename(here->folder, file, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

const case_plan *scratch_build(scratch *here, const char *glob) {
    forget(here);
    here->cases = suite_open(here->folder, (const char *[]){glob, NULL}, NULL, &here->error);
    if (here->cases) {
        here->plan = suite_build(here->cases, suite_case_at(here->cases, 0), &here->error);
    }
    return here->plan;
}

const case_plan *scratch_body(scratch *here, const char *options, const char *body) {
    g_autofree char *text =
        g_strdup_printf("case('x', {%s}, function()\n%s\nend)\n", options, body);
    scratch_write(here, "a.lua", text);
    return scratch_build(here, NULL);
}
