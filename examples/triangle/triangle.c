/* Draws a triangle offscreen with libeasygl on EGL, and prints it as text. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <easygl/easygl.h>
#include <stdio.h>

enum {
    WIDTH = 24,
    HEIGHT = 8
};

typedef struct {
    ez_vec3 position;
    ez_color color;
} vertex;

static ez_proc get_proc_address(const char *name, void *user) {
    (void)user;
    return eglGetProcAddress(name);
}

/* The host's part: an ES 3.0 context with RGBA8, 24 depth bits and 8 stencil bits. */
static bool make_gl_current(EGLDisplay display) {
    const EGLint format[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_ES3_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_STENCIL_SIZE,
                             8,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config;
    EGLint found;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, format, &config, 1, &found) || !found) {
        return false;
    }
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    return eglMakeCurrent(display, surface, surface,
                          eglCreateContext(display, config, EGL_NO_CONTEXT, version));
}

static ez_status draw(ez_context *context, ez_color pixels[HEIGHT][WIDTH]) {
    ez_device_desc desc = ez_device_defaults;
    desc.presentation.size = (ez_size){WIDTH, HEIGHT};
    ez_device *device;
    EZ_TRY(ez_device_create(context, &desc, &device));

    ez_effect *effect;
    ez_stock_params params;
    EZ_TRY(ez_effect_create_stock(device, EZ_BASIC_EFFECT, &effect));
    EZ_TRY(ez_effect_get_params(effect, &params));
    params.vertex_color_enabled = true;
    EZ_TRY(ez_effect_set_params(effect, &params));
    EZ_TRY(ez_effect_apply(effect, 0));

    const ez_vertex_element elements[] = {
        {offsetof(vertex, position), EZ_ELEMENT_VECTOR3, EZ_USAGE_POSITION, 0},
        {offsetof(vertex, color), EZ_ELEMENT_COLOR, EZ_USAGE_COLOR, 0},
    };
    const ez_color red = {255, 0, 0, 255};
    const vertex clockwise[] = {{{-1, 1, 0}, red}, {{1, -1, 0}, red}, {{-1, -1, 0}, red}};
    const ez_user_draw triangle = {
        .primitive = EZ_TRIANGLE_LIST,
        .primitive_count = 1,
        .layout = {elements, 2, sizeof(vertex)},
        .vertices = clockwise,
        .vertices_size = sizeof clockwise,
    };
    ez_clear_all(device, (ez_color){0, 0, 0, 255});
    EZ_TRY(ez_draw_user(device, &triangle));
    return ez_read_back_buffer(device, NULL, pixels, sizeof(ez_color[HEIGHT][WIDTH]));
}

int main(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!make_gl_current(display)) {
        fputs("triangle: no ES 3.0 context\n", stderr);
        return 1;
    }
    ez_context_desc desc = {.identity = EZ_OPENGLES3, .get_proc_address = get_proc_address};
    ez_context *context = NULL;
    ez_color pixels[HEIGHT][WIDTH] = {0};
    ez_status status = ez_context_create(&desc, &context);
    if (!status.code) {
        status = draw(context, pixels);
    }
    if (status.code) {
        fprintf(stderr, "triangle: %s\n", status.message);
    }
    for (int y = 0; y < HEIGHT && !status.code; y++) {
        for (int x = 0; x < WIDTH; x++) {
            putchar(pixels[y][x].r ? '#' : '.');
        }
        putchar('\n');
    }
    ez_context_destroy(context); /* and with it the device and the effect */
    return status.code != EZ_OK;
}
