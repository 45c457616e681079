/* Buffer objects. */
#include "gl/driver.h"

/* Asking for errors can stall, so it is done only when the buffer needs more than ever before. */
ez_status ezgl_buffer_store(ezgl *backend, ezgl_buffer *buffer, const void *data, size_t size) {
    gl_driver *gl = driver_of(backend);
    if (!buffer->name) {
        gl->glGenBuffers(1, &buffer->name);
    }
    ezgl_bind_buffer(gl, buffer);
    gl->glBufferData(ezgl_buffer_target(buffer), (GLsizeiptr)size, data,
                     buffer->largest ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    if (size > buffer->largest) {
        EZ_TRY(ezgl_check_memory(gl));
        buffer->largest = size;
    }
    return SUCCESS;
}

void ezgl_buffer_patch(ezgl *backend, const ezgl_buffer *buffer, size_t offset, const void *data,
                       size_t size) {
    gl_driver *gl = driver_of(backend);
    ezgl_bind_buffer(gl, buffer);
    gl->glBufferSubData(ezgl_buffer_target(buffer), (GLintptr)offset, (GLsizeiptr)size, data);
}

void ezgl_buffer_release(ezgl *backend, ezgl_buffer *buffer) {
    gl_driver *gl = driver_of(backend);
    if (buffer->name && !backend->lost) {
        gl->glDeleteBuffers(1, &buffer->name);
        FORGET(buffers);
        FORGET(pointers);
    }
    *buffer = (ezgl_buffer){.indices = buffer->indices};
}
