/* What the parts of the generator share: the script so far, and what it has done to the device. */
#pragma once

#include "fuzz/material.h"

enum {
    THEME_MATERIALS = 4,
    MAX_PICTURES = 16,
    MAX_BOUND = 4,
    NO_PICTURE = -1
};

/* A texture or target. The script calls it t and its index. */
typedef struct {
    int width, height, levels;
    xna_surface_format format;
    bool cube, is_target, multisampled;
    xna_depth_format depth_format;
    xna_target_usage usage;
    unsigned faces_drawn;
} picture;

/* What a run of scripts has in common, beside Depth24Stencil8 and plain Color targets. */
typedef struct {
    material materials[THEME_MATERIALS];
    xna_depth_format depth_format;
    xna_surface_format target_format;
    int target_count;
    bool multisamples;
    xna_blend_preset sprite_blend;
    double bias[2]; /* constant and by slope */
} theme;

typedef struct {
    GRand *dice;
    capability_set can;
    GPtrArray *commands;
    GString *line; /* the command being written */
    theme theme;
    const material *assigned; /* whose states the device has, or NULL */
    int names;                /* how many buffers, effects, fonts and queries there are */

    picture back_buffer, pictures[MAX_PICTURES];
    int picture_count;
    int bound[MAX_BOUND], bound_count;
    script_rect viewport;
    bool scissor_test, counting, context_lost;
    GPtrArray *redraw; /* commands that repeat the last draw from buffers */
    const material *redraw_look;
} author;

/* Finishes the command before, and starts the next. Returns the line, for more fields. */
GString *command(author *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

xna_depth_format choose_depth_format(author *writer);

static inline const picture *current_destination(const author *writer) {
    return writer->bound_count ? &writer->pictures[writer->bound[0]] : &writer->back_buffer;
}

/* pictures.c */
/* A texture or an unbound target that `look` may sample; NO_PICTURE if there is no room for one. */
int choose_picture(author *writer, const material *look, bool cube);
void switch_targets(author *writer);
void bind_back_buffer(author *writer);
void rewrite_texture(author *writer);
void read_pictures(author *writer);

/* states.c */
void assign_material(author *writer, const material *look);
void apply_stock_effect(author *writer, const material *look);
void change_rasterizer(author *writer);
/* Call it before every draw. */
void avoid_leaky_scissor(author *writer, bool points);
void change_viewport(author *writer);
void change_dynamic_state(author *writer);
void clear_something(author *writer);
/* Turns the depth and stencil buffers into colours, and reads those if it can. */
void reveal_depth_stencil(author *writer);

bool material_suits_targets(const author *writer, const material *look);
/* One of the script's materials that suits them, or NULL. */
const material *choose_material(author *writer);

/* geometry.c */
void draw_shapes(author *writer);
void draw_again(author *writer);

/* sprites.c */
void draw_sprites(author *writer);
