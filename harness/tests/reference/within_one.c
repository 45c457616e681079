/* within_one RIGHT.png DRAWN.png NUDGED.png...
 *
 * Passes if every pixel of DRAWN is within 1 of RIGHT's, but for texel ties: the pixels where the
 * NUDGED pictures, drawn with slightly moved texture coordinates, differ among themselves. Prints
 * how many ties it had to excuse. */
#include "image/png.h"

#include <stdio.h>
#include <stdlib.h>

static bool differ(const image *a, const image *b, size_t pixel) {
    bool far = false;
    for (size_t at = 4 * pixel; at < 4 * pixel + 4; at++) {
        far |= abs(a->pixels[at] - b->pixels[at]) > 1;
    }
    return far;
}

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) loaded = g_ptr_array_new_with_free_func((GDestroyNotify)image_free);
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        image *next = png_read(argv[i], NULL, &error);
        if (!next) {
            fprintf(stderr, "%s\n", error->message);
            return 2;
        }
        g_ptr_array_add(loaded, next);
        const image *first = loaded->pdata[0];
        if (next->width != first->width || next->height != first->height || next->bits != 8) {
            fprintf(stderr, "%s: not an 8-bit picture of the size of %s\n", argv[i], argv[1]);
            return 1;
        }
    }
    if (loaded->len < 2) {
        fputs("usage: within_one RIGHT.png DRAWN.png NUDGED.png...\n", stderr);
        return 2;
    }
    image *const *pictures = (image *const *)loaded->pdata;
    const int width = pictures[0]->width;
    int excused = 0;
    for (int pixel = 0; pixel < width * pictures[0]->height; pixel++) {
        if (!differ(pictures[0], pictures[1], pixel)) {
            continue;
        }
        bool tie = false;
        for (unsigned other = 3; other < loaded->len; other++) {
            tie |= differ(pictures[2], pictures[other], pixel);
        }
        if (!tie) {
            fprintf(stderr, "%s: pixel %d,%d is more than 1 from %s\n", argv[2], pixel % width,
                    pixel / width, argv[1]);
            return 1;
        }
        excused++;
    }
    printf("%d\n", excused);
    return 0;
}
