/* A material is all that makes a software driver compile code for a draw: the blend, depth-stencil
 * and sampler states, the kind of effect, the texture's format and the vertex layout. */
#pragma once

#include "fuzz/dice.h"
#include "script/profiles.h"

enum {
    MATERIAL_MAX_ELEMENTS = 7
};

typedef enum {
    STOCK_BASIC,
    STOCK_ALPHA_TEST,
    STOCK_DUAL_TEXTURE,
    STOCK_ENVIRONMENT_MAP,
    STOCK_SKINNED
} stock_kind;

typedef enum {
    ONE_STREAM,
    TWO_STREAMS,
    INSTANCE_STREAM
} stream_use;

typedef struct {
    GString *blend, *depth_stencil, *sampler; /* the fields of those commands */
    bool blends, masks, stencils, filters, wraps;

    stock_kind effect;
    bool textured, vertex_color, lit, per_pixel, fog;
    int weights;
    xna_compare alpha_function;
    xna_surface_format format;
    bool mips;

    /* With more than one stream, the last element is in the second. */
    script_element elements[MATERIAL_MAX_ELEMENTS];
    int element_count;
    stream_use streams;
} material;

/* The same seed gives the same material, less what `can` lacks. */
material material_make(guint32 seed, capability_set can);
void material_clear(material *unused);

bool format_is_float(xna_surface_format format);
