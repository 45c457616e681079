/* What the identity, the version and the extensions decide; and sharing a context. */
#include "fixture.h"

#include <EGL/egl.h>
#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

static ez_capabilities capabilities(ez_identity identity, const char *version,
                                    const char *extensions) {
    fixture.version = version;
    fixture.extensions = extensions;
    fixture_open(identity);
    return *ez_context_capabilities(fixture.context);
}

static void an_identity_keeps_its_limits_on_a_newer_context(void **state) {
    (void)state;
    ez_capabilities es2 = capabilities(EZ_OPENGLES2, "OpenGL ES 3.2", "");
    assert_int_equal(es2.max_targets, 1);
    assert_int_equal(es2.max_samples, 0);
    assert_false(es2.instancing || es2.queries || es2.index32 || es2.npot || es2.sample_mask);
    ez_capabilities webgl2 = capabilities(EZ_WEBGL2, "OpenGL ES 3.2", "");
    assert_true(webgl2.instancing);
    assert_false(webgl2.sample_mask || webgl2.indexed_color_masks);
}

static void the_es_version_adds_masks(void **state) {
    (void)state;
    assert_false(capabilities(EZ_OPENGLES3, "OpenGL ES 3.0 x", "").sample_mask);
    assert_true(capabilities(EZ_OPENGLES3, "OpenGL ES 3.1 x", "").sample_mask);
    assert_false(capabilities(EZ_OPENGLES3, "OpenGL ES 3.1 x", "").indexed_color_masks);
    assert_true(capabilities(EZ_OPENGLES3, "OpenGL ES 3.2 x", "").indexed_color_masks);
}

static void extensions_match_as_whole_words(void **state) {
    (void)state;
    assert_true(capabilities(EZ_OPENGLES2, NULL, " GL_A  GL_OES_depth24 ").depth24);
    assert_true(capabilities(EZ_WEBGL1, NULL, "OES_element_index_uint").index32);
    assert_false(capabilities(EZ_OPENGLES2, NULL, "GL_OES_depth24_x GL_OES_depth2 GL_").depth24);
    assert_false(capabilities(EZ_WEBGL2, NULL, "GL_NV_polygon_mode").wireframe);
}

static void an_unfit_context_is_refused(void **state) {
    (void)state;
    ez_context_desc host = fixture_host(EZ_OPENGLES3);
    fixture.version = "OpenGL ES 2.0";
    assert_code(ez_context_create(&host, &fixture.context), EZ_NOT_SUPPORTED);
    fixture.version = "4.5 (Core Profile)";
    assert_code(ez_context_create(&host, &fixture.context), EZ_NOT_SUPPORTED);
    fixture.version = NULL;
    fixture.missing = "glDrawBuffers";
    assert_code(ez_context_create(&host, &fixture.context), EZ_NOT_SUPPORTED);
    assert_null(fixture.context);
    host.identity = EZ_OPENGLES2;
    assert_ok(ez_context_create(&host, &fixture.context));
}

static void two_devices_keep_their_own_state(void **state) {
    (void)state;
    ez_device_desc desc = {EZ_PROFILE_HIDEF, ez_device_presentation(fixture.device)};
    ez_device *other;
    ez_effect *effect;
    assert_ok(ez_device_create(fixture.context, &desc, &other));
    assert_ok(ez_effect_create_stock(other, EZ_BASIC_EFFECT, &effect));
    assert_ok(ez_effect_apply(effect, 0));
    assert_ok(ez_set_rasterizer(other, &ez_cull_clockwise));
    assert_ok(ez_effect_apply(fixture_stock(EZ_BASIC_EFFECT), 0));
    assert_ok(fixture_fill(fixture.device));
    ez_clear_all(other, (ez_color){1, 2, 3, 4});
    assert_ok(fixture_fill(other));
    assert_ok(fixture_fill(fixture.device));
    assert_int_equal(fixture_pixel(0, 0), 0xFFFFFFFF);
    assert_int_equal(ez_context_program_count(fixture.context), 1);
    assert_code(ez_set_texture(other, 0, fixture_solid((ez_color){0})), EZ_INVALID_OPERATION);
}

static void forgotten_state_is_sent_again(void **state) {
    (void)state;
    assert_ok(ez_effect_apply(fixture_stock(EZ_BASIC_EFFECT), 0));
    assert_ok(fixture_fill(fixture.device));
    ez_clear_all(fixture.device, (ez_color){0});
    ((PFNGLCOLORMASKPROC)eglGetProcAddress("glColorMask"))(0, 0, 0, 0);
    ((PFNGLUSEPROGRAMPROC)eglGetProcAddress("glUseProgram"))(0);
    ez_context_forget_state(fixture.context);
    assert_ok(fixture_fill(fixture.device));
    assert_int_equal(fixture_pixel(0, 0), 0xFFFFFFFF);
}

static void every_stock_effect_links_on_every_identity(void **state) {
    (void)state;
    for (ez_identity identity = 0; identity <= EZ_OPENGLES2; identity++) {
        fixture_open(identity);
        /* An empty scissor spares the driver its code generation for pixels. */
        ez_rasterizer_state clipped = {.scissor_test = true};
        assert_ok(ez_set_rasterizer(fixture.device, &clipped));
        assert_ok(ez_set_scissor(fixture.device, (ez_rect){0}));
        for (int variant = 0; variant < 8 * (EZ_SKINNED_EFFECT + 1); variant++) {
            ez_effect *effect = fixture_stock(variant / 8);
            ez_stock_params params;
            assert_ok(ez_effect_get_params(effect, &params));
            params.lighting_enabled |= variant & 1;
            params.prefer_per_pixel_lighting = variant & 2;
            params.texture_enabled = variant & 4;
            params.vertex_color_enabled = identity == EZ_OPENGLES2;
            assert_ok(ez_effect_set_params(effect, &params));
            assert_ok(ez_effect_apply(effect, 0));
            assert_ok(fixture_fill(fixture.device));
        }
        assert_int_equal(ez_context_program_count(fixture.context), 11);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BARE_TEST(an_identity_keeps_its_limits_on_a_newer_context),
        BARE_TEST(the_es_version_adds_masks),
        BARE_TEST(extensions_match_as_whole_words),
        BARE_TEST(an_unfit_context_is_refused),
        FIXTURE_TEST(two_devices_keep_their_own_state),
        FIXTURE_TEST(forgotten_state_is_sent_again),
        BARE_TEST(every_stock_effect_links_on_every_identity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
