/* A temporary folder of cases, for the tests of the suite and the judge. */
#pragma once

#include "suite/suite.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct {
    char *folder;
    suite *cases;
    case_plan *plan;
    GError *error;
} scratch;

int scratch_setup(void **state);
int scratch_teardown(void **state);
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_setup, scratch_teardown)

void scratch_write(scratch *here, const char *file, const char *text);

/* Opens the folder, with `glob` if it is not NULL, and builds its first case. */
const case_plan *scratch_build(scratch *here, const char *glob);

/* The same for a file a.lua whose one case `x` has `body` from line 2 on. */
const case_plan *scratch_body(scratch *here, const char *options, const char *body);

#define assert_contains(text, part)                      \
    if (!strstr(text, part)) {                           \
        fail_msg("\"%s\" is not in \"%s\"", part, text); \
    }
