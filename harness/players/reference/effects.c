/* From the fields of an effect's verb to the constants that shading.c works with. */
#include "players/reference/device.h"

#include <string.h>

static const light default_lights[LIGHT_COUNT] = {
    {true,
     {-0.5265408, -0.5735765, -0.6275069},
     {1, 0.9607844, 0.8078432},
     {1, 0.9607844, 0.8078432}},
    {true, {0.7198464, 0.3420201, 0.6040227}, {0.9647059, 0.7607844, 0.4078432}, {0, 0, 0}},
    {true,
     {0.4545195, -0.7660444, 0.4545195},
     {0.3231373, 0.3607844, 0.3937255},
     {0.3231373, 0.3607844, 0.3937255}},
};
static const double default_ambient[3] = {0.05333332, 0.09882354, 0.1819608};

static void widen(double *into, const float *vector) {
    for (int i = 0; i < 3; i++) {
        into[i] = vector[i];
    }
}

static effect stock_effect(effect_kind kind, const stock_fields *stock) {
    effect made = {.kind = kind,
                   .slot = stock->id.slot,
                   .world = matrix_from_floats(stock->world),
                   .alpha = stock->alpha,
                   .sampler_count = 1,
                   .textures = {stock->texture.slot, SCRIPT_NULL}};
    const matrix view = matrix_from_floats(stock->view);
    const matrix projection = matrix_from_floats(stock->projection);
    const matrix to_view = matrix_multiply(&made.world, &view);
    const matrix from_world = matrix_inverse(&made.world), from_view = matrix_inverse(&view);
    made.to_clip = matrix_multiply(&to_view, &projection);
    made.normal_to_world = matrix_transpose(&from_world);
    memcpy(made.eye, from_view.m[3], sizeof made.eye);
    widen(made.diffuse, stock->diffuse);
    widen(made.fog_color, stock->fog_color);
    const double depth = (double)stock->fog_start - stock->fog_end;
    for (int i = 0; stock->fog && i < 4; i++) {
        made.fog_vector[i] =
            depth == 0 ? i == 3 : (to_view.m[i][2] + (i == 3 ? stock->fog_start : 0)) / depth;
    }
    return made;
}

/* A field that was given wins over default lighting, and that over the field's own default. */
#define LIGHT_VECTOR(into, field)                           \
    if (fields->has_##field || !fields->default_lighting) { \
        widen(into, fields->field);                         \
    }
#define LIGHT(n)                                                                 \
    made->lights[n].enabled =                                                    \
        fields->light##n || (fields->default_lighting && !fields->has_light##n); \
    LIGHT_VECTOR(made->lights[n].direction, light##n##_direction)                \
    LIGHT_VECTOR(made->lights[n].diffuse, light##n##_diffuse)                    \
    LIGHT_VECTOR(made->lights[n].specular, light##n##_specular)

static bool set_lights(device *gpu, effect *made, const lights_fields *fields) {
    const bool always_lit = made->kind != EFFECT_BASIC;
    made->lit = fields->has_lighting ? fields->lighting : always_lit || fields->default_lighting;
    if (always_lit && !made->lit) {
        return not_supported(gpu, "this effect's lighting cannot be turned off");
    }
    memcpy(made->lights, default_lights, sizeof default_lights);
    memcpy(made->ambient, default_ambient, sizeof default_ambient);
    LIGHT_VECTOR(made->ambient, ambient)
    LIGHT(0)
    LIGHT(1)
    LIGHT(2)
    widen(made->emissive, fields->emissive);
    return true;
}

static void set_shading(effect *made, const shading_fields *fields) {
    made->per_pixel = made->lit && fields->per_pixel;
    made->specular_power = fields->specular_power;
    widen(made->specular, fields->specular);
}

bool apply_effect(device *gpu, const effect *chosen) {
    for (int slot = 0; slot < chosen->sampler_count; slot++) {
        texture *source = find_texture(gpu, chosen->textures[slot]);
        if (source && source->shape != sampled_shape(chosen, slot)) {
            return bad_argument(gpu, "the effect takes another kind of texture");
        }
        if (!put_in_slot(gpu, slot, source)) {
            return false;
        }
    }
    gpu->applied = *chosen;
    return true;
}

static bool keep_and_apply(device *gpu, const stock_fields *stock, const effect *made) {
    if (stock->has_id) {
        create_resource(gpu, stock->id, RESOURCE_EFFECT)->effect = *made;
    }
    return apply_effect(gpu, made);
}

bool play_basic_effect(device *gpu, const basic_effect_args *args) {
    effect made = stock_effect(EFFECT_BASIC, &args->stock);
    made.sampler_count = args->has_textured ? args->textured : args->stock.has_texture;
    made.vertex_color = args->vertex_color;
    set_lights(gpu, &made, &args->lights);
    set_shading(&made, &args->shading);
    return keep_and_apply(gpu, &args->stock, &made);
}

bool play_alpha_test_effect(device *gpu, const alpha_test_effect_args *args) {
    effect made = stock_effect(EFFECT_ALPHA_TEST, &args->stock);
    made.vertex_color = args->vertex_color;
    made.alpha_function = args->alpha_function;
    made.reference_alpha = args->reference_alpha;
    return keep_and_apply(gpu, &args->stock, &made);
}

bool play_dual_texture_effect(device *gpu, const dual_texture_effect_args *args) {
    effect made = stock_effect(EFFECT_DUAL_TEXTURE, &args->stock);
    made.vertex_color = args->vertex_color;
    made.sampler_count = 2;
    made.textures[1] = args->texture2.slot;
    return keep_and_apply(gpu, &args->stock, &made);
}

bool play_environment_map_effect(device *gpu, const environment_map_effect_args *args) {
    effect made = stock_effect(EFFECT_ENVIRONMENT_MAP, &args->stock);
    made.sampler_count = 2;
    made.textures[1] = args->environment_map.slot;
    made.amount = args->amount;
    made.fresnel = args->fresnel;
    widen(made.environment_specular, args->environment_specular);
    return set_lights(gpu, &made, &args->lights) && keep_and_apply(gpu, &args->stock, &made);
}

bool play_skinned_effect(device *gpu, const skinned_effect_args *args) {
    effect made = stock_effect(EFFECT_SKINNED, &args->stock);
    if (!set_lights(gpu, &made, &args->lights)) {
        return false;
    }
    if (args->weights != 1 && args->weights != 2 && args->weights != 4) {
        return out_of_range(gpu, "WeightsPerVertex must be 1, 2 or 4");
    }
    if (args->has_bones && args->bones.count == 0) {
        return null_argument(gpu, "there are no bones");
    }
    if (args->bones.count > 16 * (size_t)MAX_BONES || args->bones.count % 16) {
        return bad_argument(gpu, "there are more than 72 bones");
    }
    set_shading(&made, &args->shading);
    made.weights = args->weights;
    made.bones = args->bones;
    return keep_and_apply(gpu, &args->stock, &made);
}

bool play_apply_effect(device *gpu, const apply_effect_args *args) {
    const resource *found = find_resource(gpu, args->effect.slot);
    if (!found) {
        return null_argument(gpu, "no effect");
    }
    if (args->pass != 0) {
        return out_of_range(gpu, "a stock effect has one pass");
    }
    return apply_effect(gpu, &found->effect);
}
