#include "players/easygl/capabilities.h"

#define FORMAT(id) (1U << EZ_FORMAT_##id)
#define NORM16_FORMATS (FORMAT(RG32) | FORMAT(RGBA64))
#define FLOAT_FORMATS (FORMAT(SINGLE) | FORMAT(VECTOR2) | FORMAT(VECTOR4))
#define HALF_FORMATS \
    (FORMAT(HALF_SINGLE) | FORMAT(HALF_VECTOR2) | FORMAT(HALF_VECTOR4) | FORMAT(HDR_BLENDABLE))
#define SIZED_FORMATS                                                                  \
    (FORMAT(BGR565) | FORMAT(BGRA5551) | FORMAT(BGRA4444) | FORMAT(NORMALIZED_BYTE2) | \
     FORMAT(NORMALIZED_BYTE4) | FORMAT(RGBA1010102) | FLOAT_FORMATS | HALF_FORMATS)

static bool has_all(uint32_t formats, uint32_t wanted) {
    return (formats & wanted) == wanted;
}

capability_set capabilities_of(const ez_capabilities *reported) {
    uint32_t textures = reported->texture_formats;
    uint32_t targets = reported->target_formats;
    const bool has[CAPABILITY_COUNT] = {
        [CAPABILITY_MRT] = reported->max_targets == EZ_MAX_TARGETS,
        [CAPABILITY_INDEXED_MASKS] = reported->indexed_color_masks,
        [CAPABILITY_MSAA] = reported->max_samples >= 4,
        [CAPABILITY_SAMPLE_MASK] = reported->sample_mask,
        [CAPABILITY_MSAA_TOGGLE] = reported->multisample_toggle,
        [CAPABILITY_MIN_MAX_BLEND] = reported->blend_min_max,
        [CAPABILITY_WIREFRAME] = reported->wireframe,
        [CAPABILITY_INDEX32] = reported->index32,
        [CAPABILITY_MULTI_STREAM] = reported->multi_stream,
        [CAPABILITY_INSTANCING] = reported->instancing,
        [CAPABILITY_HALF_VERTICES] = reported->half_vertices,
        [CAPABILITY_QUERY] = reported->queries,
        [CAPABILITY_PRECISE_QUERY] = reported->precise_queries,
        [CAPABILITY_TEXTURE_3D] = reported->volume_formats != 0,
        [CAPABILITY_NPOT] = reported->npot,
        [CAPABILITY_ANISOTROPY] = reported->max_anisotropy > 1,
        [CAPABILITY_MAX_MIP_LEVEL] = reported->sampler_objects,
        [CAPABILITY_LOD_BIAS] = reported->lod_bias,
        [CAPABILITY_MIP_READBACK] = reported->read_mip_levels,
        [CAPABILITY_SIZED_FORMATS] =
            has_all(textures, SIZED_FORMATS) && has_all(targets, FORMAT(RGBA1010102)),
        [CAPABILITY_NORM16] = has_all(textures & targets, NORM16_FORMATS),
        [CAPABILITY_FLOAT_TARGETS] = has_all(targets, FLOAT_FORMATS),
        [CAPABILITY_HALF_TARGETS] = has_all(targets, HALF_FORMATS),
        [CAPABILITY_VERTEX_TEXTURES] = has_all(textures, FLOAT_FORMATS),
    };
    capability_set set = 0;
    for (int id = 0; id < CAPABILITY_COUNT; id++) {
        set |= (capability_set)has[id] << id;
    }
    return set;
}

static void compare(const char *name, bool reported, bool offered, buffer *discrepancy) {
    if (reported != offered) {
        buffer_format(discrepancy, "%sthe renderer %s %s, which the driver %s",
                      discrepancy->size ? "; " : "", reported ? "claims" : "does not report", name,
                      offered ? "offers" : "does not offer");
    }
}

void capabilities_compare(const ez_capabilities *reported, const gl_profile *profile,
                          const guard *g, buffer *discrepancy) {
    capability_set claimed = capabilities_of(reported) & profile->optional;
    capability_set offered = guard_offered(g);
    for (int id = 0; id < CAPABILITY_COUNT; id++) {
        compare(capability_name(id), claimed >> id & 1, offered >> id & 1, discrepancy);
    }
    compare("S3TC", reported->s3tc, guard_offers_s3tc(g), discrepancy);
}
