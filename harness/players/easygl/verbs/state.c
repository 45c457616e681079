/* State objects, texture slots, viewport and scissor. */
#include "players/easygl/verbs/presets.h"

const ez_blend_state *const blend_presets[] = {
    [XNA_OPAQUE] = &ez_blend_opaque,
    [XNA_ALPHA_BLEND] = &ez_blend_alpha_blend,
    [XNA_ADDITIVE] = &ez_blend_additive,
    [XNA_NON_PREMULTIPLIED] = &ez_blend_non_premultiplied,
};

const ez_depth_stencil_state *const depth_stencil_presets[] = {
    [XNA_DEPTH_STENCIL_DEFAULT] = &ez_depth_default,
    [XNA_DEPTH_STENCIL_READ] = &ez_depth_read,
    [XNA_DEPTH_STENCIL_NONE] = &ez_depth_none,
};

const ez_rasterizer_state *const rasterizer_presets[] = {
    [XNA_RASTERIZER_CULL_NONE] = &ez_cull_none,
    [XNA_RASTERIZER_CULL_CLOCKWISE] = &ez_cull_clockwise,
    [XNA_RASTERIZER_CULL_COUNTER_CLOCKWISE] = &ez_cull_counter_clockwise,
};

const ez_sampler_state *const sampler_presets[] = {
    [XNA_POINT_WRAP] = &ez_sampler_point_wrap,
    [XNA_POINT_CLAMP] = &ez_sampler_point_clamp,
    [XNA_LINEAR_WRAP] = &ez_sampler_linear_wrap,
    [XNA_LINEAR_CLAMP] = &ez_sampler_linear_clamp,
    [XNA_ANISOTROPIC_WRAP] = &ez_sampler_anisotropic_wrap,
    [XNA_ANISOTROPIC_CLAMP] = &ez_sampler_anisotropic_clamp,
};

PLAY(blend) {
    ez_blend_state state = *blend_presets[args->preset];
    GIVEN(args, color_source, state.color.source, AS_ENUM);
    GIVEN(args, color_destination, state.color.destination, AS_ENUM);
    GIVEN(args, color_function, state.color.function, AS_ENUM);
    GIVEN(args, alpha_source, state.alpha.source, AS_ENUM);
    GIVEN(args, alpha_destination, state.alpha.destination, AS_ENUM);
    GIVEN(args, alpha_function, state.alpha.function, AS_ENUM);
    GIVEN(args, write, state.write_channels[0], AS_IS);
    GIVEN(args, write1, state.write_channels[1], AS_IS);
    GIVEN(args, write2, state.write_channels[2], AS_IS);
    GIVEN(args, write3, state.write_channels[3], AS_IS);
    GIVEN(args, factor, state.blend_factor, to_color);
    GIVEN(args, sample_mask, state.multisample_mask, AS_IS);
    return ez_set_blend(s->device, &state);
}

PLAY(blend_factor) {
    ez_set_blend_factor(s->device, to_color(args->color));
    return PLAYED;
}

PLAY(sample_mask) {
    return ez_set_multisample_mask(s->device, args->mask);
}

PLAY(depth_stencil) {
    ez_depth_stencil_state state = *depth_stencil_presets[args->preset];
    GIVEN(args, depth_test, state.depth_enable, AS_IS);
    GIVEN(args, depth_write, state.depth_write, AS_IS);
    GIVEN(args, depth_function, state.depth_function, AS_ENUM);
    GIVEN(args, stencil_test, state.stencil_enable, AS_IS);
    GIVEN(args, stencil_function, state.stencil.function, AS_ENUM);
    GIVEN(args, stencil_pass, state.stencil.pass, AS_ENUM);
    GIVEN(args, stencil_fail, state.stencil.fail, AS_ENUM);
    GIVEN(args, stencil_depth_fail, state.stencil.depth_fail, AS_ENUM);
    GIVEN(args, two_sided, state.two_sided, AS_IS);
    GIVEN(args, ccw_stencil_function, state.counter_clockwise.function, AS_ENUM);
    GIVEN(args, ccw_stencil_pass, state.counter_clockwise.pass, AS_ENUM);
    GIVEN(args, ccw_stencil_fail, state.counter_clockwise.fail, AS_ENUM);
    GIVEN(args, ccw_stencil_depth_fail, state.counter_clockwise.depth_fail, AS_ENUM);
    GIVEN(args, reference, state.reference_stencil, AS_IS);
    GIVEN(args, stencil_mask, state.stencil_mask, AS_IS);
    GIVEN(args, stencil_write_mask, state.stencil_write_mask, AS_IS);
    return ez_set_depth_stencil(s->device, &state);
}

PLAY(reference_stencil) {
    ez_set_reference_stencil(s->device, args->value);
    return PLAYED;
}

PLAY(rasterizer) {
    ez_rasterizer_state state = *rasterizer_presets[args->preset];
    GIVEN(args, cull, state.cull_mode, AS_ENUM);
    GIVEN(args, fill, state.fill_mode, AS_ENUM);
    GIVEN(args, depth_bias, state.depth_bias, AS_IS);
    GIVEN(args, slope_bias, state.slope_scale_depth_bias, AS_IS);
    GIVEN(args, scissor_test, state.scissor_test, AS_IS);
    GIVEN(args, multisample, state.multisample_antialias, AS_IS);
    return ez_set_rasterizer(s->device, &state);
}

/* A slot that is out of range for its stage must not land among the other stage's. */
static int slot_of(xna_stage stage, int slot) {
    if (slot < 0 || slot >= EZ_VERTEX_SLOT) {
        return -1;
    }
    return stage == XNA_STAGE_VERTEX ? EZ_VERTEX_SLOT + slot : slot;
}

PLAY(sampler) {
    ez_sampler_state state = *sampler_presets[args->preset];
    GIVEN(args, filter, state.filter, AS_ENUM);
    GIVEN(args, address_u, state.address_u, AS_ENUM);
    GIVEN(args, address_v, state.address_v, AS_ENUM);
    GIVEN(args, address_w, state.address_w, AS_ENUM);
    GIVEN(args, max_anisotropy, state.max_anisotropy, AS_IS);
    GIVEN(args, max_mip_level, state.max_mip_level, AS_IS);
    GIVEN(args, lod_bias, state.lod_bias, AS_IS);
    return ez_set_sampler(s->device, slot_of(args->stage, args->slot), &state);
}

PLAY(bind_texture) {
    return ez_set_texture(s->device, slot_of(args->stage, args->slot),
                          session_resource(s, args->texture));
}

PLAY(viewport) {
    const ez_viewport viewport = {to_rect(args->rect), args->depth_range[0], args->depth_range[1]};
    return ez_set_viewport(s->device, &viewport);
}

PLAY(scissor) {
    return ez_set_scissor(s->device, to_rect(args->rect));
}

const verb_handler state_handlers[] = {
    HANDLER(blend),
    HANDLER(blend_factor),
    HANDLER(sample_mask),
    HANDLER(depth_stencil),
    HANDLER(reference_stencil),
    HANDLER(rasterizer),
    HANDLER(sampler),
    HANDLER(bind_texture),
    HANDLER(viewport),
    HANDLER(scissor),
    {0},
};
