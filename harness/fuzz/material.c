#include "fuzz/material.h"

bool format_is_float(xna_surface_format format) {
    return format >= XNA_FORMAT_SINGLE;
}

static void choose_equation(GRand *dice, GString *fields, const char *channel, capability_set can) {
    const xna_blend_function function =
        chance(dice, 50) ? XNA_BLEND_ADD : between(dice, 0, XNA_BLEND_MAX);
    xna_blend source = between(dice, 0, XNA_BLEND_SOURCE_ALPHA_SATURATION);
    xna_blend destination = between(dice, 0, XNA_BLEND_INVERSE_FACTOR);
    source = chance(dice, 15) ? XNA_BLEND_FACTOR : source;
    if (function >= XNA_BLEND_MIN) {
        source = destination = XNA_BLEND_ONE;
    }
    const bool possible = function < XNA_BLEND_MIN || (can & CAN(MIN_MAX_BLEND));
    g_string_append_printf(
        fields, " %s_source=%s %s_destination=%s %s_function=%s", channel,
        script_enum_text(&xna_blend_enum, (int)source), channel,
        script_enum_text(&xna_blend_enum, (int)destination), channel,
        script_enum_text(&xna_blend_function_enum, possible ? (int)function : 0));
}

static void choose_blend(GRand *dice, material *made, capability_set can) {
    made->blends = chance(dice, 40);
    if (made->blends && chance(dice, 30)) {
        add_name(made->blend, "preset", &xna_blend_preset_enum,
                 between(dice, 1, XNA_NON_PREMULTIPLIED));
    } else if (made->blends) {
        choose_equation(dice, made->blend, "color", can);
        choose_equation(dice, made->blend, "alpha", can);
    }
    made->masks = chance(dice, 25);
    static const char *const slots[] = {"write", "write1", "write2", "write3"};
    const bool alike = chance(dice, 50);
    int mask = between(dice, 0, XNA_CHANNELS_ALL - 1);
    for (size_t slot = 0; made->masks && slot < G_N_ELEMENTS(slots); slot++) {
        add_int(made->blend, slots[slot], mask);
        mask = alike ? mask : between(dice, 0, XNA_CHANNELS_ALL);
    }
}

static void choose_stencil_face(GRand *dice, GString *fields, const char *prefix) {
    static const char *const events[] = {"pass", "fail", "depth_fail"};
    if (chance(dice, 50)) {
        g_autofree char *key = g_strconcat(prefix, "stencil_function", NULL);
        add_random_name(dice, fields, key, &xna_compare_enum);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        g_autofree char *key = g_strconcat(prefix, "stencil_", events[i], NULL);
        add_random_name(dice, fields, key, &xna_stencil_operation_enum);
    }
}

static void choose_depth_stencil(GRand *dice, material *made) {
    GString *fields = made->depth_stencil;
    if (chance(dice, 35)) {
        add_random_name(dice, fields, "preset", &xna_depth_stencil_preset_enum);
    }
    if (chance(dice, 25)) {
        add_random_name(dice, fields, "depth_function", &xna_compare_enum);
    }
    made->stencils = chance(dice, 40);
    if (!made->stencils) {
        return;
    }
    g_string_append(fields, " stencil_test=true");
    choose_stencil_face(dice, fields, "");
    if (chance(dice, 60)) {
        g_string_append(fields, chance(dice, 70) ? " two_sided=true" : "");
        choose_stencil_face(dice, fields, "ccw_");
    }
    if (chance(dice, 25)) {
        add_int(fields, "stencil_mask", between(dice, 0, 255));
    }
    if (chance(dice, 30)) {
        add_int(fields, "stencil_write_mask", between(dice, 0, 255));
    }
}

static void choose_texture(GRand *dice, material *made, capability_set can) {
    static const xna_surface_format everywhere[] = {
        XNA_FORMAT_ALPHA8, XNA_FORMAT_ALPHA8, XNA_FORMAT_DXT1, XNA_FORMAT_DXT3, XNA_FORMAT_DXT5};
    const xna_surface_format plain = ONE_OF(dice, everywhere);
    const xna_surface_format any = between(dice, 0, XNA_FORMAT_HDR_BLENDABLE);
    const bool wide = any == XNA_FORMAT_RG32 || any == XNA_FORMAT_RGBA64;
    const bool possible = can & (wide ? CAN(NORM16) : CAN(SIZED_FORMATS));
    made->format = chance(dice, 45) ? XNA_FORMAT_COLOR : chance(dice, 60) && possible ? any : plain;
    made->mips = chance(dice, 25);

    int filter = chance(dice, 70) ? between(dice, 0, 1)
                                  : between(dice, XNA_FILTER_LINEAR_MIP_POINT,
                                            XNA_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT);
    filter = format_is_float(made->format) ? XNA_FILTER_POINT : filter;
    made->filters = filter != XNA_FILTER_POINT;
    add_name(made->sampler, "filter", &xna_filter_enum, filter);
    made->wraps = chance(dice, 60);
    if (made->wraps) {
        add_random_name(dice, made->sampler, "address_u", &xna_address_enum);
        add_random_name(dice, made->sampler, "address_v", &xna_address_enum);
    } else {
        g_string_append(made->sampler, " preset=PointClamp");
    }
    if (made->mips && chance(dice, 30)) {
        add_int(made->sampler, "max_mip_level", between(dice, 1, 3));
    }
    if (made->mips && chance(dice, 30)) {
        add_random_numbers(dice, made->sampler, "lod_bias", 1, -1, 2);
    }
}

static void choose_effect(GRand *dice, material *made) {
    static const int weight_counts[] = {1, 2, 4};
    made->effect = chance(dice, 60) ? STOCK_BASIC : between(dice, STOCK_ALPHA_TEST, STOCK_SKINNED);
    const bool always_lit = made->effect >= STOCK_ENVIRONMENT_MAP;
    made->textured = chance(dice, 45) || made->effect != STOCK_BASIC;
    made->vertex_color = chance(dice, 80) && !always_lit;
    made->lit = (chance(dice, 20) && made->effect == STOCK_BASIC) || always_lit;
    made->per_pixel = chance(dice, 50) && made->lit && made->effect != STOCK_ENVIRONMENT_MAP;
    made->fog = chance(dice, 20);
    made->weights = ONE_OF(dice, weight_counts);
    made->alpha_function = between(dice, 0, XNA_COMPARE_NOT_EQUAL);
}

/* Puts it at a random place, in the first of three formats more often than not. */
static void add_element(GRand *dice, material *made, xna_element_usage usage, int index,
                        const xna_element_format *formats, capability_set can) {
    xna_element_format format = formats[chance(dice, 75) ? 0 : between(dice, 1, 2)];
    if (format >= XNA_ELEMENT_HALF_VECTOR2 && !(can & CAN(HALF_VERTICES))) {
        format = formats[0];
    }
    const int last = made->element_count++,
              place = chance(dice, 75) ? last : between(dice, 0, last);
    made->elements[last] = made->elements[place];
    made->elements[place] =
        (script_element){.usage = usage, .usage_index = index, .format = format};
}

static void choose_layout(GRand *dice, material *made, capability_set can) {
    typedef const xna_element_format choices[3];
    static choices position = {XNA_ELEMENT_VECTOR3, XNA_ELEMENT_VECTOR4, XNA_ELEMENT_HALF_VECTOR4};
    static choices color = {XNA_ELEMENT_COLOR, XNA_ELEMENT_VECTOR3, XNA_ELEMENT_NORMALIZED_SHORT4};
    static choices uv = {XNA_ELEMENT_VECTOR2, XNA_ELEMENT_HALF_VECTOR2,
                         XNA_ELEMENT_NORMALIZED_SHORT2};
    static choices uv2 = {XNA_ELEMENT_VECTOR2, XNA_ELEMENT_SHORT2, XNA_ELEMENT_SINGLE};
    static choices normal = {XNA_ELEMENT_VECTOR3, XNA_ELEMENT_NORMALIZED_SHORT4,
                             XNA_ELEMENT_HALF_VECTOR4};
    static choices bones = {XNA_ELEMENT_BYTE4, XNA_ELEMENT_SHORT4, XNA_ELEMENT_VECTOR4};
    static choices weights = {XNA_ELEMENT_VECTOR4, XNA_ELEMENT_COLOR, XNA_ELEMENT_VECTOR4};
    add_element(dice, made, XNA_USAGE_POSITION, 0, position, can);
    if (made->textured) {
        add_element(dice, made, XNA_USAGE_TEXTURE_COORDINATE, 0, uv, can);
    }
    if (made->effect == STOCK_DUAL_TEXTURE) {
        add_element(dice, made, XNA_USAGE_TEXTURE_COORDINATE, 1, uv2, can);
    }
    if (made->lit) {
        add_element(dice, made, XNA_USAGE_NORMAL, 0, normal, can);
    }
    if (made->effect == STOCK_SKINNED) {
        add_element(dice, made, XNA_USAGE_BLEND_INDICES, 0, bones, can);
        add_element(dice, made, XNA_USAGE_BLEND_WEIGHT, 0, weights, can);
    }
    /* Now and then the colour is there and not asked for, or asked for and not there. */
    if (chance(dice, made->vertex_color ? 95 : 30)) {
        add_element(dice, made, XNA_USAGE_COLOR, 0, color, can);
    }
    const xna_element_usage last = made->elements[made->element_count - 1].usage;
    if (chance(dice, 25) && made->element_count > 1 && (can & CAN(MULTI_STREAM))) {
        made->streams = last == XNA_USAGE_COLOR && (can & CAN(INSTANCING)) && chance(dice, 60)
                            ? INSTANCE_STREAM
                            : TWO_STREAMS;
    }
}

material material_make(guint32 seed, capability_set can) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    material made = {
        .blend = g_string_new(""), .depth_stencil = g_string_new(""), .sampler = g_string_new("")};
    choose_blend(dice, &made, can);
    choose_depth_stencil(dice, &made);
    choose_effect(dice, &made);
    choose_texture(dice, &made, can);
    choose_layout(dice, &made, can);
    return made;
}

void material_clear(material *unused) {
    g_string_free(unused->blend, true);
    g_string_free(unused->depth_stencil, true);
    g_string_free(unused->sampler, true);
}
