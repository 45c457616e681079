/* Sorting as a seeded property, and text that a script cannot carry. */
#include "fixture.h"

/* Each sprite covers one pixel and carries its number, so the pixel names the last one drawn. */
static void sorting_is_stable_over_all_depths(void **state) {
    (void)state;
    static const float depths[] = {-0.0F, 0, 1e-30F, 0.25F, 0.25000003F, 0.5F, 1};
    ez_texture *texture = fixture_solid((ez_color){255, 255, 255, 255});
    ez_sprite_batch *batch = fixture_batch();
    uint32_t seed = 1;
    for (int round = 0; round < 200; round++) {
        bool rising = round % 2;
        ez_batch_desc desc = {.sort_mode = rising ? EZ_SORT_FRONT_TO_BACK : EZ_SORT_BACK_TO_FRONT};
        ez_sprite_options options = ez_sprite_defaults;
        float last_depth = rising ? -1 : 2;
        uint32_t last = 0;
        assert_ok(ez_sprite_batch_begin(batch, &desc));
        for (int number = 0; number < 2 + round % 7; number++) {
            seed = seed * 1664525 + 1013904223;
            options.depth = depths[(seed >> 16) % 7];
            if (rising ? options.depth >= last_depth : options.depth <= last_depth) {
                last_depth = options.depth;
                last = number;
            }
            assert_ok(ez_sprite_draw(batch, texture, (ez_vec2){0}, NULL,
                                     (ez_color){0, 0, number, 255}, &options));
        }
        assert_ok(ez_sprite_batch_end(batch));
        assert_int_equal(fixture_pixel(0, 0), last << 8 | 255);
    }
}

static ez_font *make_font(uint32_t default_character) {
    static const ez_glyph glyphs[] = {{0x1F600, .width = 1000},
                                      {0xE9, .width = 10},
                                      {'a', {0, 0, 1, 1}, .width = 1},
                                      {0x20AC, .width = 100}};
    ez_font_desc desc = {fixture_solid((ez_color){255, 255, 255, 255}), glyphs, 4,
                         .default_character = default_character};
    ez_font *font = NULL;
    assert_ok(ez_font_create(fixture.device, &desc, &font));
    return font;
}

static void text_is_strict_utf8(void **state) {
    (void)state;
    ez_font *font = make_font('a');
    ez_vec2 size;
    assert_ok(ez_font_measure(font, "a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80", &size));
    assert_float_equal(size.x, 1111, 0);
    const char *const malformed[] = {
        "\x80", "\xC3", "\xC3z", "\xC1\xA1", "\xE2\x82", "\xF4\x90\x80\x80", "\xF8\x90\x80\x80",
        "\xFF"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) {
        assert_code(ez_font_measure(font, malformed[i], &size), EZ_ARGUMENT);
    }
}

static void refused_text_queues_nothing(void **state) {
    (void)state;
    ez_sprite_batch *batch = fixture_batch();
    assert_ok(ez_sprite_batch_begin(batch, NULL));
    assert_code(ez_sprite_draw_string(batch, make_font(0), "a?", (ez_vec2){0},
                                      (ez_color){255, 255, 255, 255}, NULL),
                EZ_ARGUMENT);
    assert_ok(ez_sprite_batch_end(batch));
    assert_int_equal(fixture_pixel(0, 0), 0x000000FF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(sorting_is_stable_over_all_depths),
        FIXTURE_TEST(text_is_strict_utf8),
        FIXTURE_TEST(refused_text_queues_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
