#include "image/compare.h"

#include <string.h>

static void read_pixel(const image *from, size_t index, int bits, int channels[4]) {
    for (int c = 0; c < 4; c++) {
        channels[c] = from->bits == 16 ? ((const uint16_t *)from->pixels)[index * 4 + c]
                                       : from->pixels[index * 4 + c] * (bits == 16 ? 257 : 1);
    }
}

static int common_bits(const image *actual, const image_band *expected) {
    return MAX(actual->bits, expected->low->bits);
}

/* A quick test of `count` pixels from `first` on, which may miss that they are right. */
static bool surely_right(const image *actual, const image_band *expected, size_t first,
                         size_t count) {
    if (actual->bits != expected->low->bits || actual->bits != expected->high->bits) {
        return false;
    }
    size_t pixel_size = actual->bits / 2;
    const uint8_t *seen = actual->pixels + first * pixel_size;
    const uint8_t *low = expected->low->pixels + first * pixel_size;
    const uint8_t *high = expected->high->pixels + first * pixel_size;
    if (low == high) {
        return memcmp(seen, low, count * pixel_size) == 0;
    }
    uint8_t outside = actual->bits != 8;
    for (size_t i = 0; i < count * 4; i++) {
        outside |= (seen[i] < low[i]) | (seen[i] > high[i]);
    }
    return !outside;
}

/* How far the worst channel lies outside the band; 0 if the pixel is right. */
static int excess_at(const image *actual, const image_band *expected, size_t index, int bits) {
    int seen[4], low[4], high[4];
    read_pixel(actual, index, bits, seen);
    read_pixel(expected->low, index, bits, low);
    read_pixel(expected->high, index, bits, high);
    int excess = 0;
    for (int c = 0; c < 4; c++) {
        excess = MAX(excess, MAX(low[c] - seen[c], seen[c] - high[c]));
    }
    return excess;
}

static void count_wrong_pixel(image_mismatch *mismatch, int x, int y, int excess) {
    if (mismatch->count++ == 0) {
        mismatch->first_x = mismatch->left = x;
        mismatch->first_y = mismatch->top = y;
    }
    int right = MAX(mismatch->left + mismatch->width, x + 1);
    mismatch->left = MIN(mismatch->left, x);
    mismatch->width = right - mismatch->left;
    mismatch->height = y + 1 - mismatch->top;
    mismatch->largest = MAX(mismatch->largest, excess);
}

bool image_compare(const image *actual, const image_band *expected, image_mismatch *mismatch) {
    enum {
        STRETCH = 128
    };
    *mismatch = (image_mismatch){0};
    if (surely_right(actual, expected, 0, (size_t)actual->width * actual->height)) {
        return true;
    }
    int bits = common_bits(actual, expected);
    for (int y = 0; y < actual->height; y++) {
        size_t row = (size_t)y * actual->width;
        for (int start = 0; start < actual->width; start += STRETCH) {
            int end = MIN(start + STRETCH, actual->width);
            if (surely_right(actual, expected, row + start, end - start)) {
                continue;
            }
            for (int x = start; x < end; x++) {
                int excess = excess_at(actual, expected, row + x, bits);
                if (excess > 0) {
                    count_wrong_pixel(mismatch, x, y, excess);
                }
            }
        }
    }
    return mismatch->count == 0;
}

static void append_ranges(GString *into, const int low[4], const int high[4]) {
    for (int c = 0; c < 4; c++) {
        g_string_append_printf(into, c ? ",%d" : "%d", low[c]);
        if (high[c] != low[c]) {
            g_string_append_printf(into, "..%d", high[c]);
        }
    }
}

void image_describe_mismatch(const image *actual, const image_band *expected,
                             const image_mismatch *mismatch, GString *into) {
    size_t first = (size_t)mismatch->first_y * actual->width + mismatch->first_x;
    int bits = common_bits(actual, expected);
    int seen[4], low[4], high[4];
    read_pixel(actual, first, bits, seen);
    read_pixel(expected->low, first, bits, low);
    read_pixel(expected->high, first, bits, high);
    g_string_append_printf(into, "pixel (%d, %d): expected ", mismatch->first_x, mismatch->first_y);
    append_ranges(into, low, high);
    g_string_append(into, ", actual ");
    append_ranges(into, seen, seen);
    g_string_append_printf(
        into, "%s; %zu of %zu pixels wrong by up to %d, within %dx%d at (%d, %d)",
        bits == 16 ? " (16 bits)" : "", mismatch->count, (size_t)actual->width * actual->height,
        mismatch->largest, mismatch->width, mismatch->height, mismatch->left, mismatch->top);
}

image *image_draw_diff(const image *actual, const image_band *expected) {
    static const uint8_t magenta[4] = {255, 0, 255, 255};
    image *diff = image_new(actual->width, actual->height);
    int bits = common_bits(actual, expected);
    for (int y = 0; y < actual->height; y++) {
        size_t row = (size_t)y * actual->width;
        bool right = surely_right(actual, expected, row, actual->width);
        for (size_t index = row; index < row + actual->width; index++) {
            /* Right pixels stay as a dim grey picture, to show where the wrong ones lie. */
            int seen[4];
            read_pixel(actual, index, 16, seen);
            uint8_t grey = 24 + (seen[0] + 2 * seen[1] + seen[2]) / 3072;
            bool wrong = !right && excess_at(actual, expected, index, bits) > 0;
            memcpy(diff->pixels + index * 4, wrong ? magenta : (uint8_t[]){grey, grey, grey, 255},
                   4);
        }
    }
    return diff;
}
