/* Capabilities, and the eight GL profiles with the capabilities that each is pinned to. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
#define CAPABILITY(id, name, doc) CAPABILITY_##id,
#include "script/capabilities.def"
#undef CAPABILITY
    CAPABILITY_COUNT
} capability;

typedef uint64_t capability_set;

#define CAN(id) ((capability_set)1 << CAPABILITY_##id)

const char *capability_name(capability id);

/* CAPABILITY_COUNT if there is no such name. */
capability capability_find(const char *name, size_t length);

typedef enum {
    PROFILE_GL33,
    PROFILE_GL45,
    PROFILE_ES20,
    PROFILE_ES30,
    PROFILE_ES31,
    PROFILE_ES32,
    PROFILE_WEBGL1,
    PROFILE_WEBGL2,
    PROFILE_COUNT
} profile_id;

typedef struct {
    profile_id id;
    const char *name;
    bool es, webgl;
    int major, minor; /* of the GL or ES context */
    capability_set required;
    capability_set optional; /* up to the driver; any other capability must be absent */
} gl_profile;

extern const gl_profile gl_profiles[PROFILE_COUNT];

/* NULL if `name` is not one of the eight. */
const gl_profile *profile_find(const char *name);
