/* Generates sprite batches and text. */
#include "fuzz/author.h"

static void add_position(author *writer, GString *line) {
    const bool whole = chance(writer->dice, 70);
    add_numbers(line, "position", NULL, 0);
    for (int axis = 0; axis < 2; axis++) {
        const int size = axis ? writer->viewport.height : writer->viewport.width;
        add_item(line, whole ? between(writer->dice, -1, size * 2 / 3)
                             : real_between(writer->dice, -1, size * 0.7));
    }
}

static void add_placement(author *writer, GString *line, bool may_scale) {
    GRand *dice = writer->dice;
    if (chance(dice, 50)) {
        add_random_color(dice, line, "color");
    }
    if (chance(dice, 15)) {
        add_random_numbers(dice, line, "rotation", 1, -1.5, 1.5);
    }
    if (chance(dice, 20)) {
        add_random_numbers(dice, line, "origin", 2, -1, 3);
    }
    if (may_scale && chance(dice, 25)) {
        add_random_numbers(dice, line, "scale", 2, chance(dice, 15) ? -2 : 0.4, 3);
    }
    if (chance(dice, 30)) {
        add_int(line, "flip", between(dice, 1, 3));
    }
    if (chance(dice, 70)) {
        add_random_numbers(dice, line, "depth", 1, 0, 1);
    }
}

static void add_sprite(author *writer, int index) {
    GRand *dice = writer->dice;
    const picture *atlas = &writer->pictures[index];
    GString *line = command(writer, "sprite texture=t%d", index);
    const bool stretched = chance(dice, 35);
    if (stretched) {
        add_rect(line, "rect", random_rect(dice, writer->viewport.width, writer->viewport.height));
    } else {
        add_position(writer, line);
    }
    if (chance(dice, 35)) {
        script_rect source = random_rect(dice, atlas->width + 2, atlas->height + 2);
        source.x--;
        source.y--;
        add_rect(line, "source", source);
    }
    add_placement(writer, line, !stretched);
}

static void add_text(author *writer, int index) {
    static const char *const pieces[] = {"a", "a", "b", "b", "é", "é", "?", "\\n", "\\r"};
    GRand *dice = writer->dice;
    const int name = writer->names++;
    GString *line = command(
        writer, "font id=f%d texture=t%d characters=97,98,233 default_character=98", name, index);
    add_int(line, "line_spacing", between(dice, 2, 5));
    add_int(line, "spacing", between(dice, -1, 2));
    static const struct {
        const char *key;
        int count, low[4], high[4];
    } lists[] = {{"glyphs", 4, {0, 0, 1, 1}, {2, 2, 3, 4}},
                 {"cropping", 4, {0, 0, 1, 1}, {1, 2, 3, 6}},
                 {"kerning", 3, {-1, 1, -1}, {2, 3, 1}}};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        add_numbers(line, lists[list].key, NULL, 0);
        for (int i = 0; i < 3 * lists[list].count; i++) {
            const int item = i % lists[list].count;
            add_item(line, between(dice, lists[list].low[item], lists[list].high[item]));
        }
    }
    g_autoptr(GString) text = g_string_new("a");
    for (int left = between(dice, 0, 5); left > 0; left--) {
        g_string_append(text, ONE_OF(dice, pieces));
    }
    command(writer, "measure_text font=f%d text=\"%s\"", name, text->str);
    command(writer, "draw_text font=f%d text=\"%s\"", name, text->str);
    add_position(writer, line);
    add_placement(writer, line, true);
}

/* One command for thousands of sprites, of which those around a batch's limit are in view. */
static void add_long_text(author *writer, int index) {
    const int name = writer->names++, limit = chance(writer->dice, 50) ? 2048 : 16384;
    g_autofree char *text = g_strnfill(limit + 2, 'a');
    command(writer,
            "font id=f%d texture=t%d characters=97 glyphs=0,0,2,2 cropping=0,0,2,2 kerning=0,2,0 "
            "line_spacing=2",
            name, index);
    command(writer, "draw_text font=f%d position=%d,1 text=\"%s\"", name, 2 - 2 * limit, text);
}

static void add_transform(GRand *dice, GString *line) {
    const double scale = between(dice, 1, 2),
                 shear = chance(dice, 30) ? real_between(dice, -0.4, 0.4) : 0;
    const double x = between(dice, -2, 2);
    const double y = between(dice, -2, 2);
    add_numbers(line, "transform",
                (double[]){scale, shear, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1}, 16);
}

void draw_sprites(author *writer) {
    static const xna_sort_mode sorts[] = {XNA_SORT_DEFERRED, XNA_SORT_IMMEDIATE,
                                          XNA_SORT_BACK_TO_FRONT, XNA_SORT_FRONT_TO_BACK};
    static const material defaults = {.blends = true, .filters = true};
    GRand *dice = writer->dice;
    const bool keeps = chance(dice, 50) || !material_suits_targets(writer, &defaults);
    const material *look = keeps ? choose_material(writer) : &defaults;
    int textures[2] = {look ? choose_picture(writer, look, false) : NO_PICTURE};
    textures[1] = look && chance(dice, 40) ? choose_picture(writer, look, false) : textures[0];
    if (textures[0] == NO_PICTURE || textures[1] == NO_PICTURE) {
        return;
    }
    if (keeps) {
        assign_material(writer, look);
    }
    avoid_leaky_scissor(writer, false);
    GString *line = command(writer, "begin_sprites");
    /* The order of groups is open, so sorting by texture gets only one. */
    const bool by_texture = textures[0] == textures[1] && chance(dice, 15);
    add_name(line, "sort", &xna_sort_mode_enum,
             (int)(by_texture ? XNA_SORT_TEXTURE : ONE_OF(dice, sorts)));
    if (keeps) {
        g_string_append(line, " keep=Blend,Sampler,DepthStencil,Rasterizer");
    } else {
        writer->assigned = NULL;
        if (chance(dice, 50)) {
            add_name(line, "blend", &xna_blend_preset_enum, (int)writer->theme.sprite_blend);
        }
        g_string_append(line, chance(dice, 40) ? " sampler=PointClamp" : "");
        g_string_append(line, chance(dice, 30) ? " keep=Rasterizer" : "");
    }
    const bool is_long = chance(dice, 4) && !strstr(line->str, "Immediate");
    if (is_long) {
        add_long_text(writer, textures[0]);
    } else if (chance(dice, 15)) {
        add_transform(dice, line);
    }
    for (int left = is_long ? 0 : between(dice, 1, 4); left > 0; left--) {
        const int index = ONE_OF(dice, textures);
        (chance(dice, 15) ? add_text : add_sprite)(writer, index);
    }
    command(writer, "end_sprites");
    if (chance(dice, 25)) {
        command(writer, "read_state");
    }
}
