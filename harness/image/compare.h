/* The one comparison of pictures: per channel, on all four, with no share of wrong pixels allowed.
 */
#pragma once

#include "image/image.h"

/* What a picture should be. A channel is right if it lies from `low` to `high`. All three have the
 * same size, and for an exact comparison are the same picture. */
typedef struct {
    const image *picture, *low, *high;
} image_band;

typedef struct {
    size_t count; /* wrong pixels */
    int first_x, first_y;
    int left, top, width, height; /* their bounding box */
    int largest;                  /* the furthest that a channel lies outside the band */
} image_mismatch;

/* True if every pixel is right. `actual` has the size of the band. If one side has 16 bits, values
 * here and below are of 16 bits. */
bool image_compare(const image *actual, const image_band *expected, image_mismatch *mismatch);

/* Appends the first wrong pixel with its expected and actual values, the count and the box. */
void image_describe_mismatch(const image *actual, const image_band *expected,
                             const image_mismatch *mismatch, GString *into);

/* An opaque 8-bit picture that marks the wrong pixels. */
image *image_draw_diff(const image *actual, const image_band *expected);

/* Says how a wrong picture relates to the right one, such as "upside down", or returns NULL.
 * Free with g_free. */
char *image_diagnose(const image *actual, const image_band *expected);
