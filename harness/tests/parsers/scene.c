#include "suite/scene.h"
#include "suite/lines.h"
#include "tests/parsers/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) lines = lines_split((const char *)data, size, "s", NULL);
    if (!lines) {
        return 0;
    }
    g_autoptr(GError) error = NULL;
    scene parsed;
    g_autoptr(case_plan) plan =
        scene_parse(&parsed, "s", lines, &error) ? scene_plan(&parsed, "s", &error) : NULL;
    scene_clear(&parsed);
    g_assert(plan || g_str_has_prefix(error->message, "s:"));
    return 0;
}
