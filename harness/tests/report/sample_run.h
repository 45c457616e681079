/* A made-up run with every kind of cell, and scratch folders to write it to. */
#pragma once

#include "report/report.h"

/* Text that would do harm in each of the formats, were it not kept as text. */
#define AWKWARD_TEXT \
    "</script><img src=x onerror=\"document.title='markup'\"> ]]> & | *a* \033[31m é"

/* Eight profiles on `driver`. The first cases are
 *   a.crash     Crash on es20, with AWKWARD_TEXT wherever text goes
 *   a.flipped   Fail with pictures on gl33 and gl45, which go to `folder`; ExpectedFail on es20
 *   a.others    in turn refused, unsupported, not implemented, skipped, KnownFlake and
 *               UnexpectedImprovement(Pass)
 * and `passing` more follow, a hundred to an area. */
results *sample_run(const char *folder, const char *driver, int passing);

/* cmocka fixtures: a new folder is the working directory during the test. */
int enter_scratch(void **state);
int leave_scratch(void **state);
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)
