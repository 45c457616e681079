#include "image/png.h"

#include <errno.h>
#include <libdeflate.h>
#include <string.h>

/* stb's own compressor is slower, and its files are larger. */
G_GNUC_UNUSED static unsigned char *compress_rows(unsigned char *rows, int size, int *packed_size,
                                                  int level) {
    (void)level; /* at stb's 8, flat pictures take most of a failing run's time */
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(3);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    unsigned char *packed = g_malloc(room);
    *packed_size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);
    return packed;
}

#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#define STBI_WRITE_NO_STDIO
/* The analyzer is for this project's code, and not for stb's. */
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

enum {
    SIGNATURE_AND_HEADER_SIZE = 8 + 25
};

static void append_bytes(void *file, void *bytes, int size) {
    g_string_append_len(file, bytes, size);
}

/* stb writes no text chunks. */
static void insert_note(GString *file, const char *note) {
    g_autoptr(GString) chunk = g_string_new("tEXt" PNG_NOTE_KEYWORD);
    g_string_append_c(chunk, '\0');
    g_string_append(chunk, note);
    guint32 length = GUINT32_TO_BE(chunk->len - 4);
    guint32 crc = GUINT32_TO_BE(libdeflate_crc32(0, chunk->str, chunk->len));
    g_string_prepend_len(chunk, (const char *)&length, sizeof length);
    g_string_append_len(chunk, (const char *)&crc, sizeof crc);
    g_string_insert_len(file, SIGNATURE_AND_HEADER_SIZE, chunk->str, chunk->len);
}

bool png_write(const char *path, const image *picture, const char *note, GError **error) {
    g_autoptr(GString) file = g_string_new(NULL);
    if (picture->bits != 8 || picture->width < 1 || picture->height < 1 ||
        !stbi_write_png_to_func(append_bytes, file, picture->width, picture->height, 4,
                                picture->pixels, 0)) {
        g_set_error(error, IMAGE_ERROR, 0, "%s: cannot encode %dx%d pixels of %d bits", path,
                    picture->width, picture->height, picture->bits);
        return false;
    }
    if (note) {
        insert_note(file, note);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, IMAGE_ERROR, 0, "%s: %s", folder, g_strerror(errno));
        return false;
    }
    return g_file_set_contents(path, file->str, file->len, error);
}
