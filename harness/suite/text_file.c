#include "suite/text_file.h"

#include "suite/suite.h"

#include <glib/gstdio.h>

GStrv text_file_lines(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > TEXT_FILE_MAX_BYTES) {
        g_set_error(error, SUITE_ERROR, 0, "%s: larger than %d MiB", path,
                    TEXT_FILE_MAX_BYTES >> 20);
        return NULL;
    }
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents(path, &text, &size, error)) {
        return NULL;
    }
    if (strlen(text) != size) {
        g_set_error(error, SUITE_ERROR, 0, "%s: holds a NUL byte; save it as UTF-8 text", path);
        return NULL;
    }
    GPtrArray *lines = g_ptr_array_new();
    for (const char *at = text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0); *at;) {
        size_t length = strcspn(at, "\r\n");
        g_ptr_array_add(lines, g_utf8_make_valid(at, (gssize)length));
        at += length;
        at += at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0';
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, false);
}
