#include "script/profiles.h"

#include <string.h>

static const char *const capability_names[] = {
#define CAPABILITY(id, name, doc) name,
#include "script/capabilities.def"
#undef CAPABILITY
};

/* MSAA is optional because Mesa's softpipe has none. The EasyGL player checks every optional
 * capability against what the driver offers, so a renderer cannot drop one unseen. */
#define ES2_OPTIONAL                                                                    \
    (CAN(MIN_MAX_BLEND) | CAN(WIREFRAME) | CAN(INDEX32) | CAN(NPOT) | CAN(ANISOTROPY) | \
     CAN(MIP_READBACK))
#define ES3_REQUIRED                                                                      \
    (CAN(MRT) | CAN(MIN_MAX_BLEND) | CAN(INDEX32) | CAN(MULTI_STREAM) | CAN(INSTANCING) | \
     CAN(HALF_VERTICES) | CAN(QUERY) | CAN(TEXTURE_3D) | CAN(NPOT) | CAN(MAX_MIP_LEVEL) | \
     CAN(MIP_READBACK) | CAN(SIZED_FORMATS) | CAN(VERTEX_TEXTURES))
#define WIDE_FORMATS (CAN(NORM16) | CAN(FLOAT_TARGETS) | CAN(HALF_TARGETS))
#define ES3_OPTIONAL (CAN(MSAA) | CAN(WIREFRAME) | CAN(ANISOTROPY) | WIDE_FORMATS)
#define DESKTOP_REQUIRED                                                                      \
    (ES3_REQUIRED | WIDE_FORMATS | CAN(INDEXED_MASKS) | CAN(SAMPLE_MASK) | CAN(MSAA_TOGGLE) | \
     CAN(WIREFRAME) | CAN(PRECISE_QUERY) | CAN(LOD_BIAS))
#define DESKTOP_OPTIONAL (CAN(MSAA) | CAN(ANISOTROPY))

const gl_profile gl_profiles[PROFILE_COUNT] = {
    {PROFILE_GL33, "gl33", false, false, 3, 3, DESKTOP_REQUIRED, DESKTOP_OPTIONAL},
    {PROFILE_GL45, "gl45", false, false, 4, 5, DESKTOP_REQUIRED, DESKTOP_OPTIONAL},
    {PROFILE_ES20, "es20", true, false, 2, 0, 0, ES2_OPTIONAL},
    {PROFILE_ES30, "es30", true, false, 3, 0, ES3_REQUIRED, ES3_OPTIONAL},
    {PROFILE_ES31, "es31", true, false, 3, 1, ES3_REQUIRED | CAN(SAMPLE_MASK), ES3_OPTIONAL},
    {PROFILE_ES32, "es32", true, false, 3, 2, ES3_REQUIRED | CAN(SAMPLE_MASK) | CAN(INDEXED_MASKS),
     ES3_OPTIONAL},
    {PROFILE_WEBGL1, "webgl1", true, true, 2, 0, 0, ES2_OPTIONAL & ~CAN(NPOT)},
    {PROFILE_WEBGL2, "webgl2", true, true, 3, 0, ES3_REQUIRED, ES3_OPTIONAL},
};

const char *capability_name(capability id) {
    return capability_names[id];
}

capability capability_find(const char *name, size_t length) {
    capability id = 0;
    while (id < CAPABILITY_COUNT && (strlen(capability_names[id]) != length ||
                                     memcmp(capability_names[id], name, length) != 0)) {
        id++;
    }
    return id;
}

const gl_profile *profile_find(const char *name) {
    for (int i = 0; i < PROFILE_COUNT; i++) {
        if (strcmp(gl_profiles[i].name, name) == 0) {
            return &gl_profiles[i];
        }
    }
    return NULL;
}
