#include "run/baseline.h"
#include "tests/parsers/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(baseline) known = baseline_parse((const char *)data, size, "b", NULL);
    if (known) {
        /* No row is lost when the file is written again. */
        g_autofree char *text = baseline_text(known);
        g_autoptr(baseline) again = baseline_parse(text, strlen(text), "b", NULL);
        g_assert(again);
        g_autoptr(GPtrArray) before = baseline_rows(known);
        g_autoptr(GPtrArray) after = baseline_rows(again);
        g_assert(before->len == after->len);
    }
    return 0;
}
