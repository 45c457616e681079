#include "suite/scene.h"
#include "tests/parsers/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autoptr(GError) error = NULL;
    scene parsed;
    g_autoptr(case_plan) plan = scene_parse(&parsed, "s", (const char *const *)lines, &error)
                                    ? scene_plan(&parsed, "s", &error)
                                    : NULL;
    scene_clear(&parsed);
    g_assert(plan || g_str_has_prefix(error->message, "s:"));
    return 0;
}
