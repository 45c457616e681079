/* Destinations: renderbuffers, attachments, clears, resolves and readback. One framebuffer object
 * serves every target, and gets new attachments at each bind. */
#include "gl/driver.h"

static const ez_vec4 opaque_black = {0, 0, 0, 1};

/* WebGL 1 has 24 depth bits only together with stencil. */
static bool is_packed(const gl_driver *gl, ez_depth_format format) {
    return format == EZ_DEPTH_24_STENCIL_8 || (format == EZ_DEPTH_24 && gl->es2 && gl->webgl);
}

static void attach_renderbuffer(gl_driver *gl, GLenum point, GLuint name) {
    gl->glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
}

static void attach_depth(gl_driver *gl, GLuint name, bool packed) {
    if (gl->es2 && !gl->webgl) {
        attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, name);
        attach_renderbuffer(gl, GL_STENCIL_ATTACHMENT, packed ? name : 0);
    } else {
        attach_renderbuffer(gl, packed ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT, 0);
        attach_renderbuffer(gl, packed ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, name);
    }
}

static void attach_level(gl_driver *gl, int slot, ezgl_attachment image, int level) {
    gl->glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + slot,
                               ezgl_image_target(image), image.texture->name, level);
}

static void bind_framebuffer(gl_driver *gl, GLuint name) {
    gl->glBindFramebuffer(GL_FRAMEBUFFER, name);
    gl->backend.stale = EZGL_STALE_ALL;
}

/* Binds the draw framebuffer with nothing attached but the colour slots below `kept`. */
static void bind_emptied(gl_driver *gl, int kept) {
    bind_framebuffer(gl, gl->framebuffers[FRAMEBUFFER_DRAW]);
    for (int slot = kept; slot < gl->backend.caps.max_targets; slot++) {
        attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0 + slot, 0);
    }
    attach_depth(gl, 0, false);
}

void ezgl_set_draw_buffers(gl_driver *gl, unsigned slots) {
    if (!gl->es2 && CHANGED(draw_buffers, slots)) {
        GLenum buffers[EZ_MAX_TARGETS];
        for (int slot = 0; slot < EZ_MAX_TARGETS; slot++) {
            buffers[slot] = has_bit(slots, slot) ? GL_COLOR_ATTACHMENT0 + slot : GL_NONE;
        }
        gl->glDrawBuffers(EZ_MAX_TARGETS, buffers);
    }
}

/* Binds the single-sampled colour of an image, alone. */
static void bind_resolved(gl_driver *gl, ezgl_attachment image, int level) {
    if (image.texture->back_buffer) {
        bind_framebuffer(gl, 0);
    } else {
        bind_emptied(gl, 1);
        attach_level(gl, 0, image, level);
        ezgl_set_draw_buffers(gl, 1);
    }
}

static void bind_for_drawing(gl_driver *gl, const ezgl_attachment *targets, int count) {
    const ezgl_texture *first = targets[0].texture;
    if (first->back_buffer && !first->desc.samples) {
        bind_framebuffer(gl, 0);
        return;
    }
    bind_emptied(gl, count);
    for (int slot = 0; slot < count; slot++) {
        ezgl_attachment image = targets[slot];
        if (first->desc.samples) {
            attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0 + slot,
                                image.texture->multisample_color[image.face]);
        } else {
            attach_level(gl, slot, image, 0);
        }
    }
    if (first->depth) {
        attach_depth(gl, first->depth, is_packed(gl, first->desc.depth_format));
    }
    ezgl_set_draw_buffers(gl, BIT_RANGE(0, count - 1));
}

/* GL's clears obey the scissor and the write masks; XNA's do not. */
static void clear_bound(gl_driver *gl, unsigned options, unsigned channels, ez_vec4 color,
                        float depth, int stencil) {
    GLbitfield aspects = 0;
    if (options & EZ_CLEAR_TARGET) {
        aspects |= GL_COLOR_BUFFER_BIT;
        ezgl_set_color_mask(gl, channels);
        if (CHANGED_FLOATS(clear_color, color.x, color.y, color.z, color.w)) {
            gl->glClearColor(color.x, color.y, color.z, color.w);
        }
    }
    if (options & EZ_CLEAR_DEPTH) {
        aspects |= GL_DEPTH_BUFFER_BIT;
        ezgl_set_depth_write(gl, true);
        if (CHANGED_FLOATS(clear_depth, depth)) {
            if (gl->desktop) {
                gl->glClearDepth(depth);
            } else {
                gl->glClearDepthf(depth);
            }
        }
    }
    if (options & EZ_CLEAR_STENCIL) {
        aspects |= GL_STENCIL_BUFFER_BIT;
        ezgl_set_stencil_write(gl, UINT8_MAX);
        if (CHANGED(clear_stencil, stencil & UINT8_MAX)) {
            gl->glClearStencil(stencil & UINT8_MAX);
        }
    }
    ezgl_toggle(gl, TOGGLE_SCISSOR, false);
    gl->glClear(aspects);
    gl->backend.stale |= EZGL_STALE_BLEND | EZGL_STALE_DEPTH_STENCIL | EZGL_STALE_RASTERIZER;
}

static void clear_if_blank(gl_driver *gl, ezgl_attachment image) {
    if (image.texture->blank) {
        image.texture->blank = false;
        bind_for_drawing(gl, &image, 1);
        clear_bound(gl, EZGL_CLEAR_ALL, EZ_WRITE_ALL, opaque_black, 1, 0);
    }
}

void ezgl_bind_destination(gl_driver *gl, const ezgl_pipeline *pipeline) {
    clear_if_blank(gl, pipeline->targets[0]);
    bind_for_drawing(gl, pipeline->targets, pipeline->target_count);
    gl->backend.stale &= ~EZGL_STALE_DESTINATION;
}

void ezgl_clear(ezgl *backend, const ezgl_pipeline *pipeline, unsigned options, ez_vec4 color,
                float depth, int stencil) {
    gl_driver *gl = driver_of(backend);
    ezgl_texture *first = pipeline->targets[0].texture;
    if (first->blank) {
        /* Folds the back buffer's first clear into this one. */
        first->blank = false;
        color = options & EZ_CLEAR_TARGET ? color : opaque_black;
        depth = options & EZ_CLEAR_DEPTH ? depth : 1;
        stencil = options & EZ_CLEAR_STENCIL ? stencil : 0;
        options = EZGL_CLEAR_ALL;
    }
    if (ezgl_select(backend, pipeline) & EZGL_STALE_DESTINATION) {
        ezgl_bind_destination(gl, pipeline);
    } else if (pipeline->target_count > 1) {
        ezgl_set_draw_buffers(gl, BIT_RANGE(0, pipeline->target_count - 1));
    }
    clear_bound(gl, options, EZ_WRITE_ALL, color, depth, stencil);
}

/* Draws a level from the one above it, or level 0 from the samples. */
static void blit_level(gl_driver *gl, ezgl_attachment image, int level) {
    ez_box from = ezgl_level_box(image.texture, max_int(level - 1, 0));
    ez_box to = ezgl_level_box(image.texture, level);
    bind_resolved(gl, image, level);
    ezgl_toggle(gl, TOGGLE_SCISSOR, false);
    gl->glBindFramebuffer(GL_READ_FRAMEBUFFER, gl->framebuffers[FRAMEBUFFER_BLIT_SOURCE]);
    if (level) {
        gl->glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                   ezgl_image_target(image), image.texture->name, level - 1);
    } else {
        gl->glFramebufferRenderbuffer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                      image.texture->multisample_color[image.face]);
    }
    /* Chromium's SwiftShader shears a cube face that is resolved in one piece. */
    int split =
        gl->webgl && !level && image.texture->desc.kind == EZ_TEXTURE_CUBE ? to.height / 2 : 0;
    if (split) {
        gl->glBlitFramebuffer(0, 0, to.width, split, 0, 0, to.width, split, GL_COLOR_BUFFER_BIT,
                              GL_NEAREST);
    }
    gl->glBlitFramebuffer(0, split, from.width, from.height, 0, split, to.width, to.height,
                          GL_COLOR_BUFFER_BIT, level ? GL_LINEAR : GL_NEAREST);
    gl->glFramebufferRenderbuffer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
}

/* glGenerateMipmap would rebuild every face of a cube, and ES refuses it for 32-bit floats. */
static void build_mips(gl_driver *gl, ezgl_attachment image) {
    if (gl->es2) {
        ezgl_edit_texture(gl, image.texture);
        gl->glGenerateMipmap(ezgl_texture_target(image.texture->desc.kind));
        return;
    }
    for (int level = 1; level < image.texture->levels; level++) {
        blit_level(gl, image, level);
    }
}

void ezgl_finish(ezgl *backend, ezgl_attachment image) {
    gl_driver *gl = driver_of(backend);
    const ezgl_texture *texture = image.texture;
    clear_if_blank(gl, image);
    if (texture->desc.samples) {
        blit_level(gl, image, 0);
    }
    unsigned padding = ezgl_storage(gl, texture).padding_mask;
    if (padding) {
        bind_resolved(gl, image, 0);
        clear_bound(gl, EZ_CLEAR_TARGET, padding, (ez_vec4){1, 1, 1, 1}, 0, 0);
    }
    if (texture->levels > 1) {
        build_mips(gl, image);
    }
}

static GLuint create_renderbuffer(gl_driver *gl, const ez_texture_desc *desc, GLenum format) {
    GLuint name;
    gl->glGenRenderbuffers(1, &name);
    gl->glBindRenderbuffer(GL_RENDERBUFFER, name);
    if (desc->samples) {
        gl->glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples, format, desc->width,
                                             desc->height);
    } else {
        gl->glRenderbufferStorage(GL_RENDERBUFFER, format, desc->width, desc->height);
    }
    return name;
}

static GLenum depth_storage(const gl_driver *gl, ez_depth_format format) {
    if (is_packed(gl, format)) {
        return gl->es2 && gl->webgl ? GL_DEPTH_STENCIL : GL_DEPTH24_STENCIL8;
    }
    return format == EZ_DEPTH_16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24;
}

ez_status ezgl_surface_create(gl_driver *gl, ezgl_texture *texture) {
    const ez_texture_desc *desc = &texture->desc;
    for (int face = 0; desc->samples && face < ezgl_face_count(texture); face++) {
        texture->multisample_color[face] =
            create_renderbuffer(gl, desc, ezgl_storage(gl, texture).internal_format);
    }
    if (desc->depth_format != EZ_DEPTH_NONE) {
        texture->depth = create_renderbuffer(gl, desc, depth_storage(gl, desc->depth_format));
    }
    EZ_TRY(ezgl_check_memory(gl));
    for (int face = 0; face < ezgl_face_count(texture); face++) {
        ezgl_attachment image = {texture, face};
        bind_for_drawing(gl, &image, 1);
        if (gl->glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            return ezgl_refuse(&gl->backend, EZ_NOT_SUPPORTED,
                               "the driver cannot render to %s with these samples and this depth",
                               ezgl_format_name(desc->format));
        }
        if (!texture->back_buffer) {
            clear_bound(gl, EZGL_CLEAR_ALL, EZ_WRITE_ALL, (ez_vec4){0}, 1, 0);
            ezgl_finish(&gl->backend, image);
        }
    }
    return SUCCESS;
}

/* GL would keep the storage alive for as long as it stayed attached. */
void ezgl_surface_release(gl_driver *gl, const ezgl_texture *texture) {
    if (texture->desc.target || texture->desc.samples) {
        bind_emptied(gl, 0);
    }
    if (texture->multisample_color[0]) {
        gl->glDeleteRenderbuffers(ezgl_face_count(texture), texture->multisample_color);
    }
    if (texture->depth) {
        gl->glDeleteRenderbuffers(1, &texture->depth);
    }
}

static void flip_rows(uint8_t *top, size_t row_size, int height) {
    uint8_t piece[1024];
    for (uint8_t *bottom = top + (height - 1) * row_size; top < bottom;
         top += row_size, bottom -= row_size) {
        for (size_t done = 0; done < row_size; done += sizeof piece) {
            size_t size = min_int(sizeof piece, (int)(row_size - done));
            memcpy(piece, top + done, size);
            memcpy(top + done, bottom + done, size);
            memcpy(bottom + done, piece, size);
        }
    }
}

ez_status ezgl_texture_read(ezgl *backend, ezgl_attachment image, int level, ez_box box,
                            void *data) {
    gl_driver *gl = driver_of(backend);
    const ezgl_texture *texture = image.texture;
    if (texture->back_buffer) {
        ezgl_finish(backend, image);
        box.y = texture->desc.height - box.y - box.height;
    }
    bind_resolved(gl, image, level);
    ez_status status = ezgl_read_pixels(gl, texture->desc.format, box, data);
    if (texture->back_buffer) {
        flip_rows(data, box.width * sizeof(ez_color), box.height);
    } else {
        attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0, 0);
    }
    return status;
}
