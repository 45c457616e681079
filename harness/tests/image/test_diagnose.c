#include "image/compare.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum {
    SIDE = 48
};

/* Colours are 0xRRGGBBAA. */
#define BLACK 0x000000ffU
#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BACKGROUND 0x102030ffU

typedef uint32_t (*painter)(double x, double y);

/* An asymmetric scene: a translucent rectangle and a disc. */
static uint32_t scene(double x, double y) {
    if (x > 5 && x < 20 && y > 4 && y < 13) {
        return 0xc8501480;
    }
    return (x - 30.2) * (x - 30.2) + (y - 28.3) * (y - 28.3) < 130 ? 0x28dc96ff : BACKGROUND;
}

static uint32_t premultiply(uint32_t colour) {
    uint32_t alpha = colour & 255, product = alpha;
    for (int shift = 8; shift < 32; shift += 8) {
        product |= ((colour >> shift & 255) * alpha + 127) / 255 << shift;
    }
    return product;
}

static uint32_t mean(uint32_t a, uint32_t b) {
    return (a & b) + (((a ^ b) & 0xfefefefe) >> 1);
}

static uint32_t square(double x, double y, double side, uint32_t inside, uint32_t outside) {
    return x > 8 && x < 8 + side && y > 8 && y < 8 + side ? inside : outside;
}

static uint32_t noise(double x, double y) {
    uint32_t hash = (uint32_t)(x * 7919 + y * 104729) * 2654435761U;
    return (hash ^ hash >> 15) * 2246822519U | 255;
}

#define PAINTER(name, colour)                  \
    static uint32_t name(double x, double y) { \
        (void)x, (void)y;                      \
        return colour;                         \
    }

/* clang-format off */
PAINTER(flipped, scene(x, SIDE - y))
PAINTER(mirrored, scene(SIDE - x, y))
PAINTER(turned, scene(SIDE - x, SIDE - y))
PAINTER(one_right, scene(x - 1, y))
PAINTER(one_up_left, scene(x + 1, y + 1))
PAINTER(three_right, scene(x - 3, y))
PAINTER(half_sharp, scene(x - 0.49, y - 0.49))
PAINTER(half_blurred, mean(scene(x, y), scene(x, y + 1)))
PAINTER(bgra, (scene(x, y) & 0x00ff00ff) | (scene(x, y) >> 16 & 0xff00) | (scene(x, y) << 16 & 0xff000000))
PAINTER(abgr, GUINT32_SWAP_LE_BE(scene(x, y)))
PAINTER(opaque, scene(x, y) | 255)
PAINTER(premultiplied, premultiply(scene(x, y)))
PAINTER(darker, (scene(x, y) >> 1 & 0x7f7f7f00) | (scene(x, y) & 255))
PAINTER(background, BACKGROUND)
PAINTER(zeros, 0)
PAINTER(red, RED)
PAINTER(green, GREEN)
PAINTER(red_square, square(x, y, 16, RED, BLACK))
PAINTER(green_square, square(x, y, 16, GREEN, BLACK))
PAINTER(grown_square, square(x, y, 17, RED, BLACK))
PAINTER(top_row, y < 1 ? RED : square(x, y, 16, RED, BLACK))
PAINTER(bottom_row, y > SIDE - 1 ? RED : BLACK)
PAINTER(only_top_row, y < 1 ? RED : BLACK)
PAINTER(no_disc, y > 15 ? BACKGROUND : scene(x, y))
PAINTER(flipped_and_spotted, x < 1 && y < 1 ? RED : flipped(x, y))
PAINTER(other_noise, noise(y + 100, x))
PAINTER(red_over_green, y < SIDE / 2.0 ? RED : GREEN)
PAINTER(green_over_red, y < SIDE / 2.0 ? GREEN : RED)
/* clang-format on */

static image *paint(painter colour_at) {
    image *picture = image_new(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint32_t colour = GUINT32_TO_BE(colour_at(x + 0.5, y + 0.5));
            memcpy(picture->pixels + (y * SIDE + x) * 4, &colour, 4);
        }
    }
    return picture;
}

/* Each diagnosis must hold for an exact picture, and for one with a band of 1. */
static void check(painter right, painter seen, const char *diagnosis) {
    g_autoptr(image) expected = paint(right);
    g_autoptr(image) actual = paint(seen);
    g_autoptr(image) low = image_copy(expected);
    g_autoptr(image) high = image_copy(expected);
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        low->pixels[i] -= low->pixels[i] > 0;
        high->pixels[i] += high->pixels[i] < 255;
    }
    const image_band bands[] = {{expected, expected, expected}, {expected, low, high}};
    for (size_t i = 0; i < G_N_ELEMENTS(bands); i++) {
        g_autofree char *said = image_diagnose(actual, &bands[i]);
        assert_string_equal(said ? said : "", diagnosis);
    }
}

static void each_fault_is_named(void **state) {
    (void)state;
    check(scene, flipped, "upside down");
    check(only_top_row, bottom_row, "upside down");
    check(scene, mirrored, "mirrored left to right");
    check(scene, turned, "turned by 180 degrees");
    check(scene, one_right, "shifted one pixel right");
    check(scene, one_up_left, "shifted one pixel up and left");
    check(scene, half_sharp, "shifted half a pixel down and right, or in part by a whole one");
    check(scene, half_blurred, "shifted half a pixel up");
    check(scene, bgra, "red and blue are swapped");
    check(scene, abgr, "the channels are swapped to ABGR");
    check(scene, opaque, "wrong only in alpha");
    check(scene, premultiplied, "premultiplied by alpha");
    check(premultiplied, scene, "not premultiplied by alpha");
    check(red_square, grown_square, "wrong only on edges");
    check(scene, background, "never drawn: every pixel is the background, 16,32,48,255");
    check(red, zeros, "never drawn: every pixel is 0,0,0,0");
}

static void two_faults_that_look_alike_are_both_named(void **state) {
    (void)state;
    check(red_over_green, green_over_red, "upside down, or red and green are swapped");
}

static void no_fault_is_claimed_falsely(void **state) {
    (void)state;
    check(scene, scene, "");
    check(red, green, "");
    check(red_square, green_square, "");
    check(red_square, red, "");
    check(scene, three_right, "");
    check(scene, darker, "");
    check(scene, no_disc, "");
    check(scene, flipped_and_spotted, "");
    check(noise, other_noise, "");
    check(red_square, top_row, "");
    check(top_row, red_square, "wrong only on edges");
}

static void unchecked_pixels_are_no_evidence(void **state) {
    (void)state;
    g_autoptr(image) actual = paint(scene);
    g_autoptr(image) low = image_new(SIDE, SIDE);
    g_autoptr(image) high = image_new(SIDE, SIDE);
    memset(high->pixels, 255, (size_t)SIDE * SIDE * 4);
    memcpy(low->pixels + (9 * SIDE + 9) * 4, "\0\0\xff\xff", 4);
    memcpy(high->pixels + (9 * SIDE + 9) * 4, "\0\0\xff\xff", 4);
    assert_null(image_diagnose(actual, &(image_band){low, low, high}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(two_faults_that_look_alike_are_both_named),
        cmocka_unit_test(no_fault_is_claimed_falsely),
        cmocka_unit_test(unchecked_pixels_are_no_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
