#include "suite/lines.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

GString *lines_read_file(const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    FILE *file = fopen(path, "rbe");
    char block[64 << 10];
    while (file && text->len <= LINES_MAX_BYTES && !feof(file) && !ferror(file)) {
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    }
    const char *cause = !file || ferror(file)         ? g_strerror(errno)
                        : text->len > LINES_MAX_BYTES ? "it is larger than 64 MiB"
                                                      : NULL;
    if (file) {
        fclose(file);
    }
    if (cause) {
        g_set_error(error, INPUT_ERROR, 0, "cannot read %s: %s", path, cause);
        return NULL;
    }
    return g_steal_pointer(&text);
}

GPtrArray *lines_split(const char *bytes, size_t size, const char *path, GError **error) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    size_t start = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (start < size) {
        size_t end = start;
        while (end < size && bytes[end] != '\n' && bytes[end] != '\r' && bytes[end] != '\0') {
            end++;
        }
        if (end < size && bytes[end] == '\0') {
            g_set_error(error, INPUT_ERROR, 0, "%s:%u: a NUL byte; save the file as UTF-8 text",
                        path, lines->len + 1);
            return NULL;
        }
        if (lines->len == LINES_MAX_COUNT) {
            g_set_error(error, INPUT_ERROR, 0, "%s: more than %d lines", path, LINES_MAX_COUNT);
            return NULL;
        }
        g_ptr_array_add(lines, g_strndup(bytes + start, end - start));
        start = end + (end + 1 < size && bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
    }
    return g_steal_pointer(&lines);
}

GPtrArray *lines_load(const char *path, GError **error) {
    g_autoptr(GString) text = lines_read_file(path, error);
    return text ? lines_split(text->str, text->len, path, error) : NULL;
}

char *lines_content(const char *line) {
    g_autofree char *content = g_strstrip(g_strdup(line));
    return *content && *content != '#' ? g_steal_pointer(&content) : NULL;
}
