#include "image/compare.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum {
    WIDTH = 150,
    HEIGHT = 3,
    SIZE = WIDTH * HEIGHT * 4
};

static image *filled(int value) {
    image *picture = image_new(WIDTH, HEIGHT);
    memset(picture->pixels, value, SIZE);
    return picture;
}

static void every_channel_of_every_pixel_is_held_to_its_band(void **state) {
    (void)state;
    g_autoptr(image) actual = filled(100);
    g_autoptr(image) middle = filled(100);
    g_autoptr(image) low = filled(98);
    g_autoptr(image) high = filled(101);
    image_mismatch wrong;
    for (int i = 0; i < SIZE; i++) {
        for (int value = 97; value <= 102; value++) {
            actual->pixels[i] = value;
            assert_int_equal(image_compare(actual, &(image_band){middle, middle, middle}, &wrong),
                             value == 100);
            assert_int_equal(image_compare(actual, &(image_band){middle, low, high}, &wrong),
                             value >= 98 && value <= 101);
        }
        assert_int_equal(wrong.count, 1);
        assert_int_equal(wrong.first_y * WIDTH + wrong.first_x, i / 4);
        actual->pixels[i] = 100;
    }
}

static void a_mismatch_is_described_and_drawn(void **state) {
    (void)state;
    g_autoptr(image) actual = filled(100);
    g_autoptr(image) low = filled(100);
    g_autoptr(image) high = filled(100);
    image_band band = {low, low, high};
    high->pixels[(WIDTH + 140) * 4 + 1] = 102;
    actual->pixels[(WIDTH + 140) * 4] = 90;
    actual->pixels[(2 * WIDTH + 5) * 4 + 3] = 130;
    image_mismatch wrong;
    assert_false(image_compare(actual, &band, &wrong));
    g_autoptr(GString) text = g_string_new(NULL);
    image_describe_mismatch(actual, &band, &wrong, text);
    assert_string_equal(text->str,
                        "pixel (140, 1): expected 100,100..102,100,100, actual 90,100,100,100; "
                        "2 of 450 pixels wrong by up to 30, within 136x2 at (5, 1)");
    g_autoptr(image) diff = image_draw_diff(actual, &band);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_int_equal(memcmp(diff->pixels + i * 4, "\xff\0\xff\xff", 4) == 0,
                         i == WIDTH + 140 || i == 2 * WIDTH + 5);
    }
}

static void a_difference_in_the_16th_bit_is_found(void **state) {
    (void)state;
    g_autoptr(image) narrow = filled(100);
    g_autoptr(image) wide = image_convert(narrow, 16);
    image_band exact = {narrow, narrow, narrow};
    image_mismatch wrong;
    assert_true(image_compare(wide, &exact, &wrong));
    ((uint16_t *)wide->pixels)[SIZE - 1]++;
    assert_false(image_compare(narrow, &(image_band){wide, wide, wide}, &wrong));
    assert_false(image_compare(wide, &exact, &wrong));
    assert_int_equal(wrong.largest, 1);
    g_autofree char *diagnosis = image_diagnose(wide, &exact);
    assert_string_equal(diagnosis, "the same once rounded to 8 bits");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_channel_of_every_pixel_is_held_to_its_band),
        cmocka_unit_test(a_mismatch_is_described_and_drawn),
        cmocka_unit_test(a_difference_in_the_16th_bit_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
