/* write_sample_report FOLDER: a report of 20,000 cells, with changes since an earlier run. */
#include "sample_run.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    g_autoptr(results) earlier = sample_run(argv[1], "llvmpipe", 2497);
    g_autoptr(results) run = sample_run(argv[1], "llvmpipe", 2497);
    results_find_case(earlier, "a.flipped")->cells[0].status = STATUS_PASS;
    results_find_case(earlier, "area0020.case07")->cells[3].status = STATUS_TIMEOUT;
    return !report_write(run, earlier, argv[1], NULL);
}
