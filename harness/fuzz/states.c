/* Generates state changes, effects and clears. */
#include "fuzz/author.h"

/* Near the ends of the range, where wrapping and saturating differ. */
static int random_stencil(GRand *dice) {
    static const int edges[] = {0, 1, 128, 254, 255, 255, 255};
    return chance(dice, 75) ? ONE_OF(dice, edges) : between(dice, 0, 255);
}

bool material_suits_targets(const author *writer, const material *look) {
    for (int i = 0; i < writer->bound_count; i++) {
        const xna_surface_format format = writer->pictures[writer->bound[i]].format;
        if (format_is_float(format) && format != XNA_FORMAT_HDR_BLENDABLE &&
            (look->blends || look->masks)) {
            return false;
        }
    }
    return true;
}

const material *choose_material(author *writer) {
    const int first = between(writer->dice, 0, THEME_MATERIALS - 1);
    for (int i = 0; i < THEME_MATERIALS; i++) {
        const material *look = &writer->theme.materials[(first + i) % THEME_MATERIALS];
        if (material_suits_targets(writer, look)) {
            return look;
        }
    }
    return NULL;
}

void change_dynamic_state(author *writer) {
    if (chance(writer->dice, 50)) {
        add_random_color(writer->dice, command(writer, "blend_factor"), "color");
    } else {
        command(writer, "reference_stencil value=%d", random_stencil(writer->dice));
    }
}

void assign_material(author *writer, const material *look) {
    GRand *dice = writer->dice;
    if (writer->assigned == look && chance(dice, 80)) {
        return;
    }
    writer->assigned = look;
    if (look->stencils && current_destination(writer)->depth_format == XNA_DEPTH_24_STENCIL_8 &&
        chance(dice, 40)) {
        command(writer, "clear options=Stencil stencil=%d", random_stencil(dice));
    }
    GString *line = command(writer, "blend%s", look->blend->str);
    if (look->blends) {
        add_random_color(dice, line, "factor");
    }
    command(writer, "depth_stencil%s", look->depth_stencil->str);
    if (look->stencils) {
        add_int(line, "reference", random_stencil(dice));
    }
    command(writer, "sampler%s", look->sampler->str);
}

/* The eye is at z = 2, and depth comes out much as it went in. */
static void add_camera(GRand *dice, GString *line) {
    double world[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (int i = 0; i < 15; i++) {
        world[i] += i % 4 == 3 ? 0 : real_between(dice, -0.2, 0.2);
    }
    add_numbers(line, "world", world, 16);
    add_numbers(line, "view", (double[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.1, -0.05, -2, 1},
                16);
    const double taper = chance(dice, 50) ? real_between(dice, 0.2, 1.5) : 0;
    add_numbers(line, "projection",
                (double[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, taper, 0, 0, 2, 1 + 2 * taper}, 16);
}

static void add_fog(GRand *dice, GString *line, bool has_camera) {
    const double start = real_between(dice, -0.3, 0.3) + (has_camera ? 1 : -1);
    const double end = chance(dice, 8) ? start : start + real_between(dice, 0.5, 2);
    g_string_append(line, " fog=true");
    add_numbers(line, "fog_start", &start, 1);
    add_numbers(line, "fog_end", &end, 1);
    add_random_numbers(dice, line, "fog_color", 3, 0, 1);
}

static void add_lights(GRand *dice, GString *line, const material *look) {
    if (chance(dice, 25)) {
        g_string_append(line, " default_lighting=true");
    } else {
        g_string_append(line, " lighting=true");
        add_random_numbers(dice, line, "ambient", 3, 0, 0.3);
        for (int lamp = 0; lamp < 3; lamp++) {
            g_string_append_printf(line, " light%d=%s light%d_direction=", lamp,
                                   chance(dice, 65) ? "true" : "false", lamp);
            for (int axis = 0; axis < 3; axis++) {
                add_item(line, real_between(dice, -0.8, axis == 2 ? 0.1 : 0.8));
            }
            static const char *const keys[][2] = {{"light0_diffuse", "light0_specular"},
                                                  {"light1_diffuse", "light1_specular"},
                                                  {"light2_diffuse", "light2_specular"}};
            add_random_numbers(dice, line, keys[lamp][0], 3, 0, 1);
            add_random_numbers(dice, line, keys[lamp][1], 3, 0, 1);
        }
    }
    if (look->effect != STOCK_ENVIRONMENT_MAP) {
        g_string_append(line, look->per_pixel ? " per_pixel=true" : "");
        add_random_numbers(dice, line, "specular", 3, 0, 1);
        add_random_numbers(dice, line, "specular_power", 1, 1, 20);
    }
}

static void add_particulars(GRand *dice, GString *line, const material *look) {
    if (look->effect == STOCK_ALPHA_TEST) {
        add_name(line, "alpha_function", &xna_compare_enum, (int)look->alpha_function);
        add_int(line, "reference_alpha", random_channel(dice));
    } else if (look->effect == STOCK_ENVIRONMENT_MAP) {
        add_random_numbers(dice, line, "amount", 1, 0.2, 1.3);
        add_random_numbers(dice, line, "fresnel", 1, 0.001, chance(dice, 30) ? 0.4 : 2);
        add_random_numbers(dice, line, "environment_specular", 3, 0, 0.4);
    } else if (look->effect == STOCK_SKINNED) {
        add_int(line, "weights", look->weights);
        add_numbers(line, "bones", NULL, 0);
        for (int i = 0; i < 3 * 16; i++) {
            add_item(line, (i % 16 % 5 == 0) + (i % 4 == 3 ? 0 : real_between(dice, -0.15, 0.15)));
        }
    }
}

void apply_stock_effect(author *writer, const material *look) {
    static const char *const verbs[] = {"basic", "alpha_test", "dual_texture", "environment_map",
                                        "skinned"};
    GRand *dice = writer->dice;
    const bool cube = look->effect == STOCK_ENVIRONMENT_MAP;
    const material second_look = {
        .format = cube ? look->format : XNA_FORMAT_COLOR, .filters = true, .wraps = true};
    const int first =
        look->textured && chance(dice, 95) ? choose_picture(writer, look, false) : NO_PICTURE;
    int second = (cube || look->effect == STOCK_DUAL_TEXTURE) && chance(dice, 95)
                     ? choose_picture(writer, &second_look, cube)
                     : NO_PICTURE;
    /* Without sampler objects, which MaxMipLevel comes with, a texture has one sampler state. */
    second = second == first && !(writer->can & CAN(MAX_MIP_LEVEL)) ? NO_PICTURE : second;
    GString *line = command(writer, "%s_effect id=e%d", verbs[look->effect], writer->names++);
    if (first != NO_PICTURE) {
        g_string_append_printf(line, " texture=t%d", first);
    } else if (look->textured && look->effect == STOCK_BASIC) {
        g_string_append(line, " textured=true");
    }
    if (second != NO_PICTURE) {
        g_string_append_printf(line, " %s=t%d", cube ? "environment_map" : "texture2", second);
    }
    g_string_append(line, look->vertex_color ? " vertex_color=true" : "");
    if (chance(dice, look->vertex_color ? 25 : 80)) {
        add_random_numbers(dice, line, "diffuse", 3, 0.2, 1.3);
        add_random_numbers(dice, line, "alpha", 1, 0.3, 1);
    }
    if ((look->lit || look->effect == STOCK_BASIC) && chance(dice, 20)) {
        add_random_numbers(dice, line, "emissive", 3, 0, 0.4);
    }
    const bool has_camera = look->lit || chance(dice, look->fog ? 70 : 15);
    if (has_camera) {
        add_camera(dice, line);
    }
    if (look->fog) {
        add_fog(dice, line, has_camera);
    }
    if (look->lit) {
        add_lights(dice, line, look);
    }
    add_particulars(dice, line, look);
}

void change_rasterizer(author *writer) {
    GRand *dice = writer->dice;
    const picture *into = current_destination(writer);
    GString *line = command(writer, "rasterizer");
    if (chance(dice, 60)) {
        g_string_append(line, " cull=None");
    } else {
        add_random_name(dice, line, "cull", &xna_cull_mode_enum);
    }
    if (chance(dice, 25)) {
        add_numbers(line, "depth_bias", &writer->theme.bias[0], 1);
        add_numbers(line, "slope_bias", &writer->theme.bias[1], 1);
    }
    writer->scissor_test = chance(dice, 50);
    if (writer->scissor_test) {
        g_string_append(line, " scissor_test=true");
        if (chance(dice, 70)) {
            script_rect rect = random_rect(dice, into->width, into->height);
            rect.width *= !chance(dice, 4);
            add_rect(command(writer, "scissor"), "rect", rect);
        }
    }
}

/* The llvmpipe of Mesa 22.3 lets samples and points through that lie just outside the scissor. */
void avoid_leaky_scissor(author *writer, bool points) {
    if (writer->scissor_test && (points || current_destination(writer)->multisampled)) {
        command(writer, "rasterizer cull=None");
        writer->scissor_test = false;
    }
}

void change_viewport(author *writer) {
    const picture *into = current_destination(writer);
    writer->viewport = random_rect(writer->dice, into->width, into->height);
    GString *line = command(writer, "viewport");
    add_rect(line, "rect", writer->viewport);
    if (chance(writer->dice, 30)) {
        add_random_numbers(writer->dice, line, "depth_range", 1, 0, 0.45);
        add_item(line, real_between(writer->dice, 0.5, 1));
    }
}

void clear_something(author *writer) {
    GRand *dice = writer->dice;
    const xna_depth_format format = current_destination(writer)->depth_format;
    GString *line = command(writer, "clear");
    if (chance(dice, 10)) {
        add_random_numbers(dice, line, "vector", 4, 0, 1);
        return;
    }
    add_random_color(dice, line, "color");
    if (chance(dice, 70)) {
        /* One in ten may name an aspect that is missing, and is then refused. */
        const int existing = format == XNA_DEPTH_24_STENCIL_8 || chance(dice, 10) ? 7
                             : format                                             ? 3
                                                                                  : 1;
        add_int(line, "options", between(dice, 1, existing));
        add_random_numbers(dice, line, "depth", 1, 0.2, 1.2);
        add_int(line, "stencil", random_stencil(dice));
    }
}

/* A quad over the viewport, under the depth-stencil state just assigned. */
static void cover(author *writer, double left_depth, double right_depth) {
    add_random_numbers(writer->dice, command(writer, "basic_effect"), "diffuse", 3, 0, 1);
    GString *line = command(
        writer, "draw_user primitive=TriangleStrip count=2 layout=Position:Vector3 data=f32:");
    for (int corner = 0; corner < 4; corner++) {
        add_item(line, corner & 1 ? 1 : -1);
        add_item(line, corner & 2 ? -1 : 1);
        add_item(line, corner & 1 ? right_depth : left_depth);
    }
    if (!writer->bound_count) {
        command(writer, "read_pixels");
    }
}

void reveal_depth_stencil(author *writer) {
    static const int bits[] = {1, 128, 0x56};
    GRand *dice = writer->dice;
    const xna_depth_format format = current_destination(writer)->depth_format;
    if (format == XNA_DEPTH_NONE || (writer->bound_count && chance(dice, 40))) {
        return;
    }
    writer->assigned = NULL;
    command(writer, "blend");
    if (chance(dice, 70)) {
        command(writer, "rasterizer");
        writer->scissor_test = false;
    }
    avoid_leaky_scissor(writer, false);
    if (chance(dice, 70)) {
        command(writer, "depth_stencil preset=DepthRead");
        const double left = real_between(dice, 0, 1);
        cover(writer, left, chance(dice, 50) ? left : 1 - left);
    }
    for (size_t i = 0; format == XNA_DEPTH_24_STENCIL_8 && i < G_N_ELEMENTS(bits); i++) {
        if (chance(dice, writer->bound_count ? 35 : 70)) {
            command(writer,
                    "depth_stencil preset=None stencil_test=true stencil_function=NotEqual "
                    "stencil_mask=%d",
                    bits[i]);
            cover(writer, 0, 0);
        }
    }
}
