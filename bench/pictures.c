/* bench_pictures FOLDER COUNT WIDTH HEIGHT: writes pairs of pictures like rendered frames.
 *
 * FOLDER/a has the first of each pair. FOLDER/b has the second, which differs in a small patch for
 * the first and every twentieth pair, and is otherwise the same file. FOLDER/c is b with other
 * bytes for the same pixels, as another encoder would write it. */
#include "image/png.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

static void paint(image *picture, GRand *random) {
    for (int shape = 0; shape < 60; shape++) {
        int width = shape ? g_rand_int_range(random, 1, picture->width / 3) : picture->width;
        int height = shape ? g_rand_int_range(random, 1, picture->height / 3) : picture->height;
        int left = g_rand_int_range(random, 0, picture->width - width + 1);
        int top = g_rand_int_range(random, 0, picture->height - height + 1);
        guint32 color = g_rand_int(random);
        bool shaded = shape % 3 == 0, grainy = shape % 20 == 19;
        for (int y = 0; y < height; y++) {
            uint8_t *pixel =
                picture->pixels + ((size_t)(top + y) * (size_t)picture->width + (size_t)left) * 4;
            for (int x = 0; x < width; x++, pixel += 4) {
                pixel[0] = (uint8_t)(color + (shaded ? x * 255 / width : 0));
                pixel[1] = (uint8_t)((color >> 8) + (shaded ? y * 255 / height : 0));
                pixel[2] = (uint8_t)((color >> 16) + (grainy ? g_rand_int(random) % 16 : 0));
                pixel[3] = 255;
            }
        }
    }
}

static bool write_picture(const char *folder, char side, int index, const image *picture) {
    g_autofree char *path = g_strdup_printf("%s/%c/%04d.png", folder, side, index);
    stbi_write_force_png_filter = side == 'c' ? 1 : -1;
    return png_write(path, picture, NULL, NULL);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: bench_pictures FOLDER COUNT WIDTH HEIGHT\n");
        return EXIT_FAILURE;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(image) picture =
        image_new((int)strtol(argv[3], NULL, 10), (int)strtol(argv[4], NULL, 10));
    bool written = true;
    for (int i = 0; written && i < strtol(argv[2], NULL, 10); i++) {
        paint(picture, random);
        written = write_picture(argv[1], 'a', i, picture);
        for (int x = 0; i % 20 == 0 && x < 32; x++) {
            picture->pixels[((size_t)picture->height / 2 * (size_t)picture->width + (size_t)x) * 4 +
                            1] ^= 0x80;
        }
        written = written && write_picture(argv[1], 'b', i, picture) &&
                  write_picture(argv[1], 'c', i, picture);
    }
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
