#include "host.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TIMED_CALLS = 15
};

void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "benchmark failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

void must(ez_status status) {
    require(status.code == EZ_OK, status.message);
}

void open_gl(bool es) {
    const EGLint config_wishes[] = {EGL_SURFACE_TYPE,
                                    EGL_PBUFFER_BIT,
                                    EGL_RENDERABLE_TYPE,
                                    es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                    EGL_RED_SIZE,
                                    8,
                                    EGL_ALPHA_SIZE,
                                    8,
                                    EGL_DEPTH_SIZE,
                                    24,
                                    EGL_STENCIL_SIZE,
                                    8,
                                    EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3,
                              EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, FRAME_SIZE, EGL_HEIGHT, FRAME_SIZE, EGL_NONE};
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    EGLConfig config = NULL;
    EGLint count = 0;
    require(eglInitialize(display, NULL, NULL) &&
                eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) &&
                eglChooseConfig(display, config_wishes, &config, 1, &count) && count,
            "no EGL configuration");
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    require(
        eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version)),
        "no GL context");
}

static ez_proc find_entry_point(const char *name, void *user) {
    (void)user;
    return eglGetProcAddress(name);
}

ez_device *open_device(bool es) {
    open_gl(es);
    ez_context *context;
    must(ez_context_create(
        &(ez_context_desc){es ? EZ_OPENGLES3 : EZ_OPENGL33, find_entry_point, NULL}, &context));
    ez_device_desc desc = ez_device_defaults;
    desc.presentation.size = (ez_size){FRAME_SIZE, FRAME_SIZE};
    ez_device *device;
    must(ez_device_create(context, &desc, &device));
    return device;
}

ez_texture *make_texture(ez_device *device, int width, int height, const void *texels) {
    ez_texture *texture;
    must(ez_texture_create(device, &(ez_texture_desc){.width = width, .height = height}, &texture));
    must(ez_texture_set_data(texture, &(ez_region){0}, texels, (size_t)width * (size_t)height * 4));
    return texture;
}

void finish_frame(void) {
    eglGetProcAddress("glFinish")();
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void print_time(void (*work)(void *context), void *context) {
    double times[TIMED_CALLS];
    work(context);
    for (int i = 0; i < TIMED_CALLS; i++) {
        double start = now();
        work(context);
        times[i] = now() - start;
    }
    qsort(times, TIMED_CALLS, sizeof *times, compare_times);
    printf("%.9f\n", times[TIMED_CALLS / 2]);
}

void check_frame(const uint8_t *actual, const uint8_t *expected) {
    require(getenv("GALLIUM_NOOP") || memcmp(actual, expected, FRAME_BYTES) == 0,
            "the picture is wrong");
}

void check_device_frame(ez_device *device, const uint8_t *expected) {
    static uint8_t actual[FRAME_BYTES];
    must(ez_read_back_buffer(device, NULL, actual, sizeof actual));
    check_frame(actual, expected);
}
