/* An OSMesa context on memory. It has desktop GL only, and newer Mesa has dropped it, so the
 * library is loaded at run time and the little of its interface that is needed is declared here. */
#include "players/easygl/hosts/host.h"

#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdlib.h>

enum {
    OSMESA_FORMAT = 0x22,
    OSMESA_DEPTH_BITS = 0x30,
    OSMESA_STENCIL_BITS = 0x31,
    OSMESA_PROFILE = 0x33,
    OSMESA_CORE_PROFILE = 0x34,
    OSMESA_CONTEXT_MAJOR_VERSION = 0x36,
    OSMESA_CONTEXT_MINOR_VERSION = 0x37,
};

typedef void *create_function(const int *attributes, void *share);
typedef void destroy_function(void *context);
typedef GLboolean make_current_function(void *context, void *pixels, GLenum type, GLsizei width,
                                        GLsizei height);
typedef ez_proc get_proc_function(const char *name);

typedef struct {
    host base;
    create_function *create;
    destroy_function *destroy;
    make_current_function *make_current;
    get_proc_function *get_proc;
    void *context;
    void *pixels;
    ez_size size;
} osmesa_host;

static bool make_current(osmesa_host *self) {
    if (self->context && !self->make_current(self->context, self->pixels, GL_UNSIGNED_BYTE,
                                             self->size.width, self->size.height)) {
        buffer_add_text(self->base.problem, "OSMesa cannot make the context current");
        return false;
    }
    return true;
}

/* OSMesa may write to the old memory while it changes over. */
static bool resize(host *h, ez_size size) {
    osmesa_host *self = (osmesa_host *)h;
    void *old = self->pixels;
    self->pixels = checked_realloc(NULL, (size_t)size.width * size.height * 4);
    self->size = size;
    bool current = make_current(self);
    free(old);
    return current;
}

static bool create_context(host *h) {
    osmesa_host *self = (osmesa_host *)h;
    const int attributes[][2] = {
        {OSMESA_FORMAT, GL_RGBA},
        {OSMESA_DEPTH_BITS, 24},
        {OSMESA_STENCIL_BITS, 8},
        {OSMESA_PROFILE, OSMESA_CORE_PROFILE},
        {OSMESA_CONTEXT_MAJOR_VERSION, h->profile->major},
        {OSMESA_CONTEXT_MINOR_VERSION, h->profile->minor},
        {0},
    };
    self->context = self->create((const int *)attributes, NULL);
    if (!self->context) {
        buffer_add_text(h->problem, "OSMesa has no such context");
        return false;
    }
    return make_current(self);
}

static void destroy_context(host *h) {
    osmesa_host *self = (osmesa_host *)h;
    if (self->context) {
        self->make_current(NULL, NULL, GL_UNSIGNED_BYTE, 0, 0);
        self->destroy(self->context);
        self->context = NULL;
    }
}

static ez_proc get_proc_address(const char *name, void *h) {
    return ((osmesa_host *)h)->get_proc(name);
}

static void close_host(host *h) {
    destroy_context(h);
    free(((osmesa_host *)h)->pixels);
    free(h);
}

static const host_methods methods = {.create_context = create_context,
                                     .destroy_context = destroy_context,
                                     .resize = resize,
                                     .get_proc_address = get_proc_address,
                                     .close = close_host};

host *osmesa_host_open(const gl_profile *profile, buffer *problem) {
    if (profile->es) {
        buffer_add_text(problem, "OSMesa has desktop GL only");
        return NULL;
    }
    void *library = dlopen("libOSMesa.so.8", RTLD_LAZY);
    create_function *create =
        library ? (create_function *)dlsym(library, "OSMesaCreateContextAttribs") : NULL;
    if (!create) {
        buffer_format(problem, "cannot load OSMesa (%s): install libosmesa6", dlerror());
        return NULL;
    }
    osmesa_host *self = checked_realloc(NULL, sizeof *self);
    *self = (osmesa_host){
        .base = {&methods, profile, problem},
        .create = create,
        .destroy = (destroy_function *)dlsym(library, "OSMesaDestroyContext"),
        .make_current = (make_current_function *)dlsym(library, "OSMesaMakeCurrent"),
        .get_proc = (get_proc_function *)dlsym(library, "OSMesaGetProcAddress"),
    };
    resize(&self->base, (ez_size){DEFAULT_DRAWABLE_EDGE, DEFAULT_DRAWABLE_EDGE});
    return &self->base;
}
