/* Query objects. */
#include "gl/driver.h"

static GLenum query_target(const ezgl *backend) {
    return backend->caps.precise_queries ? DESKTOP_SAMPLES_PASSED : GL_ANY_SAMPLES_PASSED;
}

unsigned ezgl_query_create(ezgl *backend) {
    GLuint name;
    driver_of(backend)->glGenQueries(1, &name);
    return name;
}

void ezgl_query_release(ezgl *backend, unsigned *name) {
    if (*name && !backend->lost) {
        driver_of(backend)->glDeleteQueries(1, name);
    }
    *name = 0;
}

void ezgl_query_begin(ezgl *backend, unsigned name) {
    driver_of(backend)->glBeginQuery(query_target(backend), name);
}

/* The flush lets a game that only polls see the result. */
void ezgl_query_end(ezgl *backend) {
    driver_of(backend)->glEndQuery(query_target(backend));
    driver_of(backend)->glFlush();
}

bool ezgl_query_poll(ezgl *backend, unsigned name, int *count) {
    gl_driver *gl = driver_of(backend);
    GLuint available = 0;
    gl->glGetQueryObjectuiv(name, GL_QUERY_RESULT_AVAILABLE, &available);
    if (available) {
        gl->glGetQueryObjectuiv(name, GL_QUERY_RESULT, (GLuint *)count);
    }
    return available;
}
