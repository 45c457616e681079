/* Text files as people save them. */
#pragma once

#include <glib.h>

enum {
    TEXT_FILE_MAX_BYTES = 64 << 20
};

/* The lines of a file as valid UTF-8, whatever their endings and without a byte-order mark. */
GStrv text_file_lines(const char *path, GError **error);
