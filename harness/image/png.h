/* PNG files. */
#pragma once

#include "image/image.h"

/* Reads any valid PNG as RGBA. It has 16 bits only if 8 would lose something. If `note` is not NULL
 * it gets the text of the tEXt chunk "glconform", or NULL; free it with g_free. */
image *png_read(const char *path, char **note, GError **error);

/* Writes an 8-bit picture atomically, and makes the folders on the way. `note` may be NULL. */
bool png_write(const char *path, const image *picture, const char *note, GError **error);
