#include "run/patterns.h"

bool patterns_read(GPtrArray *patterns, const char *path, GError **error) {
    g_autoptr(GPtrArray) lines = lines_load(path, error);
    for (guint i = 0; lines && i < lines->len; i++) {
        g_autofree char *content = lines_content(lines->pdata[i]);
        if (!content) {
            continue;
        }
        g_autoptr(GError) mistake = NULL;
        GRegex *pattern = g_regex_new(content, G_REGEX_RAW, 0, &mistake);
        if (!pattern) {
            g_set_error(error, INPUT_ERROR, 0, "%s:%u: %s", path, i + 1, mistake->message);
            return false;
        }
        g_ptr_array_add(patterns, pattern);
    }
    return lines != NULL;
}

bool patterns_match(const GPtrArray *patterns, const char *case_name, const char *column) {
    g_autofree char *cell = patterns->len ? g_strconcat(case_name, "@", column, NULL) : NULL;
    for (guint i = 0; i < patterns->len; i++) {
        if (g_regex_match(patterns->pdata[i], cell, 0, NULL) ||
            g_regex_match(patterns->pdata[i], case_name, 0, NULL)) {
            return true;
        }
    }
    return false;
}
