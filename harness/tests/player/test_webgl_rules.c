/* Each of WebGL's extra rules: it fires on the WebGL profile, and what is just inside it does not.
 */
#include "mock_gl.h"

static const char one_output[] = "#version 300 es\nlayout(location = 0) out vec4 first;";

/* Ready to draw three vertices of 8 bytes. */
static void ready_to_draw(profile_id profile, const char *hidden) {
    guard_mock(profile, hidden);
    new_program(gl_profiles[profile].major == 2 ? "" : one_output);
    new_buffer(GL_ARRAY_BUFFER, NULL, 24);
    gl.glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    gl.glEnableVertexAttribArray(0);
    gl.glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_no_fault();
}

static void draw(void) {
    gl.glDrawArrays(GL_TRIANGLES, 0, 3);
}

TEST(no_client_arrays) {
    static const GLushort client[3];
    ready_to_draw(PROFILE_WEBGL1, NULL);
    gl.glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, client);
    assert_fault("no client-side indices");
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
    gl.glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, client);
    assert_fault("no client-side arrays");
    guard_mock(PROFILE_ES20, NULL);
    gl.glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, client);
    assert_no_fault();
}

TEST(strides_and_offsets_are_aligned) {
    ready_to_draw(PROFILE_WEBGL2, NULL);
    gl.glVertexAttribPointer(1, 2, GL_SHORT, GL_FALSE, 254, (void *)2);
    assert_no_fault();
    gl.glVertexAttribPointer(1, 2, GL_SHORT, GL_FALSE, 256, NULL);
    assert_fault("255 at most");
    gl.glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 10, NULL);
    assert_fault("multiples of 4");
    gl.glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 8, (void *)2);
    assert_fault("multiples of 4");
    gl.glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 8, (void *)-8);
    assert_fault("negative offset");
    new_buffer(GL_ELEMENT_ARRAY_BUFFER, NULL, 16);
    gl.glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, (void *)1);
    assert_fault("multiple of 2");
}

TEST(a_buffer_keeps_its_first_target) {
    guard_mock(PROFILE_WEBGL2, NULL);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, new_buffer(GL_ARRAY_BUFFER, NULL, 4));
    assert_fault("never both");
    guard_mock(PROFILE_ES30, NULL);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, new_buffer(GL_ARRAY_BUFFER, NULL, 4));
    assert_no_fault();
}

TEST(no_swizzle) {
    for (int webgl = 0; webgl < 2; webgl++) {
        guard_mock(webgl ? PROFILE_WEBGL2 : PROFILE_ES30, NULL);
        new_texture(GL_RGBA8, 4, 4);
        gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_ONE);
        assert_fault(webgl ? "GL_TEXTURE_SWIZZLE_G is outside webgl2" : NULL);
    }
}

TEST(both_stencil_faces_share_reference_and_mask) {
    ready_to_draw(PROFILE_WEBGL1, NULL);
    gl.glStencilFuncSeparate(GL_FRONT, GL_EQUAL, 1, 0xFF);
    draw();
    assert_no_fault();
    gl.glEnable(GL_STENCIL_TEST);
    draw();
    assert_fault("both faces");
    gl.glStencilFuncSeparate(GL_BACK, GL_LESS, 1, 0x0F);
    draw();
    assert_fault("both faces");
    gl.glStencilFuncSeparate(GL_BACK, GL_LESS, 1, ~0U);
    draw();
    assert_no_fault();
}

TEST(no_constant_colour_with_constant_alpha_and_no_reversed_depth) {
    guard_mock(PROFILE_WEBGL1, NULL);
    gl.glBlendFuncSeparate(GL_CONSTANT_COLOR, GL_ONE, GL_CONSTANT_ALPHA, GL_ONE);
    gl.glDepthRangef(0.5F, 0.5F);
    assert_no_fault();
    gl.glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_COLOR, GL_ONE, GL_ONE);
    assert_fault("constant alpha");
    gl.glDepthRangef(1, 0);
    assert_fault("reversed");
}

TEST(npot_textures_are_clamped_and_have_no_mips) {
    static const profile_id profiles[] = {PROFILE_WEBGL1, PROFILE_ES20};
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        ready_to_draw(profiles[i], "OES_texture_npot");
        new_texture(GL_RGBA, 6, 4);
        gl.glGenerateMipmap(GL_TEXTURE_2D);
        assert_fault("no mips");
        gl.glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA, 3, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        assert_fault("no mips");
        static const GLint settings[][2] = {{GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                            {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                            {GL_TEXTURE_MIN_FILTER, GL_LINEAR}};
        for (size_t step = 0; step < COUNT_OF(settings); step++) {
            draw();
            assert_fault("clamped");
            gl.glTexParameteri(GL_TEXTURE_2D, settings[step][0], settings[step][1]);
        }
        draw();
        assert_no_fault();
    }
}

TEST(s3tc_sizes_fit_blocks) {
    guard_mock(PROFILE_WEBGL2, NULL);
    new_texture(GL_RGBA8, 4, 4);
    const GLenum format = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
    gl.glCompressedTexImage2D(GL_TEXTURE_2D, 1, format, 4, 2, 0, 8, NULL);
    assert_no_fault();
    gl.glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 2, 0, 8, NULL);
    assert_fault("multiples of 4");
}

static void attach(GLenum point, GLuint renderbuffer) {
    gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
}

TEST(webgl1_has_its_own_depth_stencil_format_and_point) {
    guard_mock(PROFILE_WEBGL1, "OES_fbo_render_mipmap");
    GLuint texture = new_texture(GL_RGBA, 4, 4);
    new_framebuffer(texture);
    GLuint both = new_renderbuffer(GL_DEPTH_STENCIL);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, both);
    assert_no_fault();
    assert_int_equal(mock.calls[CALL_glFramebufferRenderbuffer], 2);
    attach(GL_DEPTH_ATTACHMENT, both);
    assert_fault("only GL_DEPTH_COMPONENT16");
    new_renderbuffer(GL_DEPTH_COMPONENT24);
    assert_fault("outside webgl1");
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
    assert_fault("needs OES_fbo_render_mipmap");
}

TEST(attachments_are_distinct_but_for_depth_and_stencil) {
    guard_mock(PROFILE_WEBGL2, NULL);
    GLuint texture = new_texture(GL_RGBA8, 4, 4);
    new_framebuffer(texture);
    attach(GL_DEPTH_ATTACHMENT, new_renderbuffer(GL_DEPTH_COMPONENT16));
    attach(GL_STENCIL_ATTACHMENT, new_renderbuffer(GL_STENCIL_INDEX8));
    gl.glClear(GL_DEPTH_BUFFER_BIT);
    assert_fault("one image");
    attach(GL_STENCIL_ATTACHMENT, 0);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, texture, 0);
    assert_int_equal(gl.glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_UNSUPPORTED);
    assert_fault("two colour attachments");
}

TEST(no_feedback_loops) {
    ready_to_draw(PROFILE_WEBGL2, NULL);
    gl.glActiveTexture(GL_TEXTURE3);
    new_framebuffer(new_texture(GL_RGBA8, 4, 4));
    draw();
    assert_no_fault();
    gl.glUniform1iv(0, 1, (GLint[]){3});
    draw();
    assert_fault("feedback loop");
}

TEST(each_draw_buffer_needs_an_output) {
    ready_to_draw(PROFILE_WEBGL2, NULL);
    new_framebuffer(new_texture(GL_RGBA8, 4, 4));
    attach(GL_COLOR_ATTACHMENT1, new_renderbuffer(GL_RGBA8));
    gl.glBindTexture(GL_TEXTURE_2D, 0);
    draw();
    assert_no_fault();
    gl.glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    draw();
    assert_fault("draw buffer 1 without a shader output");
    gl.glColorMask(0, 0, 0, 0);
    draw();
    assert_no_fault();
    gl.glColorMask(0, 1, 0, 0);
    new_program("#version 300 es\nout vec4 first;\nlayout(location = 1) out highp vec4 second;");
    draw();
    assert_no_fault();
}

TEST(vertices_lie_inside_their_buffers) {
    ready_to_draw(PROFILE_WEBGL2, NULL);
    gl.glDrawArrays(GL_TRIANGLES, 1, 3);
    assert_fault("attribute 0 to read past");
    gl.glEnableVertexAttribArray(5);
    draw();
    assert_fault("attribute 5 without a buffer");
    gl.glVertexAttribPointer(5, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    draw();
    assert_no_fault(); /* it is too short, but the program does not read it */
}

TEST(indices_lie_inside_their_buffers) {
    ready_to_draw(PROFILE_WEBGL2, NULL);
    new_buffer(GL_ELEMENT_ARRAY_BUFFER, (GLushort[]){0, 2, 1, 3}, 8);
    gl.glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, NULL);
    assert_no_fault();
    gl.glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, (void *)2);
    assert_fault("attribute 0 to read past");
    gl.glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, (void *)4);
    assert_fault("past the index buffer");

    gl.glVertexAttribDivisor(0, 2);
    gl.glDrawElementsInstanced(GL_POINTS, 4, GL_UNSIGNED_SHORT, NULL, 6);
    assert_no_fault();
    gl.glDrawElementsInstanced(GL_POINTS, 4, GL_UNSIGNED_SHORT, NULL, 7);
    assert_fault("attribute 0 to read past");

    gl.glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 2, 2, (GLushort[]){0xFFFF});
    gl.glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, NULL);
    assert_fault("always restarts");
}

TEST(a_query_has_no_result_until_the_next_turn) {
    guard_mock(PROFILE_WEBGL2, NULL);
    GLuint query;
    GLuint available = 7;
    gl.glGenQueries(1, &query);
    guard_next_turn(watcher);
    gl.glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    gl.glEndQuery(GL_ANY_SAMPLES_PASSED);
    gl.glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &available);
    assert_int_equal(available, 0);
    assert_no_fault();
    gl.glGetQueryObjectuiv(query, GL_QUERY_RESULT, &available);
    assert_fault("has had a turn");
    guard_next_turn(watcher);
    gl.glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &available);
    assert_int_equal(available, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_client_arrays),
        cmocka_unit_test(strides_and_offsets_are_aligned),
        cmocka_unit_test(a_buffer_keeps_its_first_target),
        cmocka_unit_test(no_swizzle),
        cmocka_unit_test(both_stencil_faces_share_reference_and_mask),
        cmocka_unit_test(no_constant_colour_with_constant_alpha_and_no_reversed_depth),
        cmocka_unit_test(npot_textures_are_clamped_and_have_no_mips),
        cmocka_unit_test(s3tc_sizes_fit_blocks),
        cmocka_unit_test(webgl1_has_its_own_depth_stencil_format_and_point),
        cmocka_unit_test(attachments_are_distinct_but_for_depth_and_stencil),
        cmocka_unit_test(no_feedback_loops),
        cmocka_unit_test(each_draw_buffer_needs_an_output),
        cmocka_unit_test(vertices_lie_inside_their_buffers),
        cmocka_unit_test(indices_lie_inside_their_buffers),
        cmocka_unit_test(a_query_has_no_result_until_the_next_turn),
    };
    return cmocka_run_group_tests(tests, NULL, free_guard);
}
