/* The guard's rules for what GL allows, and a driver gets wrong or keeps alive. */
#include "mock_gl.h"

enum {
    EDGE = 4
};

static GLuint new_multisampled(void) {
    GLuint name = new_renderbuffer(GL_RGBA8);
    gl.glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, EDGE, EDGE);
    return name;
}

static void attach_samples(GLenum point) {
    gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, new_multisampled());
}

static void resolve_rows(int rows) {
    gl.glBlitFramebuffer(0, 0, EDGE, rows, 0, 0, EDGE, rows, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

TEST(no_renderbuffer_follows_a_mip) {
    guard_mock(PROFILE_GL33, NULL);
    GLuint texture = new_texture(GL_RGBA8, EDGE, EDGE);
    new_framebuffer(texture);
    attach_samples(GL_COLOR_ATTACHMENT0);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
    gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    attach_samples(GL_COLOR_ATTACHMENT1);
    assert_no_fault();
    attach_samples(GL_COLOR_ATTACHMENT0);
    assert_fault("has held a mip");
}

TEST(samples_do_not_go_straight_to_the_window) {
    guard_mock(PROFILE_ES30, NULL);
    GLuint source = new_framebuffer(new_texture(GL_RGBA8, EDGE, EDGE));
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    resolve_rows(EDGE);
    assert_no_fault();
    gl.glBindFramebuffer(GL_FRAMEBUFFER, source);
    attach_samples(GL_COLOR_ATTACHMENT0);
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    resolve_rows(EDGE);
    assert_fault("sRGB");
}

TEST(webgl_resolves_a_cube_face_in_pieces) {
    guard_mock(PROFILE_WEBGL2, NULL);
    GLuint texture = new_texture(GL_RGBA8, EDGE, EDGE);
    GLuint source = new_framebuffer(texture);
    attach_samples(GL_COLOR_ATTACHMENT0);
    new_framebuffer(texture);
    gl.glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    resolve_rows(EDGE);
    gl.glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                              GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, texture, 0);
    resolve_rows(EDGE - 1);
    assert_no_fault();
    resolve_rows(EDGE);
    assert_fault("in one blit");
}

TEST(only_the_bound_framebuffer_lets_go_of_what_is_deleted) {
    guard_mock(PROFILE_ES20, NULL);
    GLuint textures[] = {new_texture(GL_RGBA, EDGE, EDGE), new_texture(GL_RGBA, EDGE, EDGE)};
    new_framebuffer(textures[0]);
    new_framebuffer(textures[1]);
    gl.glDeleteTextures(1, &textures[1]);
    assert_no_fault();
    gl.glDeleteTextures(1, &textures[0]);
    assert_fault("still holds it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_renderbuffer_follows_a_mip),
        cmocka_unit_test(samples_do_not_go_straight_to_the_window),
        cmocka_unit_test(webgl_resolves_a_cube_face_in_pieces),
        cmocka_unit_test(only_the_bound_framebuffer_lets_go_of_what_is_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, free_guard);
}
