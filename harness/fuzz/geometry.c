/* Generates vertices, and draws of every kind. */
#include "fuzz/author.h"

#include <math.h>

/* Every draw holds two shapes of four corners and draws one, so a wrong offset shows the other. */
enum {
    CORNERS = 4,
    SHAPES = 2,
    VERTICES = CORNERS * SHAPES
};

typedef struct {
    double value[XNA_USAGE_BLEND_WEIGHT + 1][4];
} corner;

typedef struct {
    const material *look;
    corner corners[VERTICES];
    xna_primitive primitive;
    int count;
    int shape; /* the one that is drawn */
} figure;

static const struct {
    const char *type;
    int count, bytes;
    double scale;
} element_types[] = {
    [XNA_ELEMENT_SINGLE] = {"f32", 1, 4, 0},
    [XNA_ELEMENT_VECTOR2] = {"f32", 2, 8, 0},
    [XNA_ELEMENT_VECTOR3] = {"f32", 3, 12, 0},
    [XNA_ELEMENT_VECTOR4] = {"f32", 4, 16, 0},
    [XNA_ELEMENT_COLOR] = {"u8", 4, 4, 255},
    [XNA_ELEMENT_BYTE4] = {"u8", 4, 4, 1},
    [XNA_ELEMENT_SHORT2] = {"s16", 2, 4, 1},
    [XNA_ELEMENT_SHORT4] = {"s16", 4, 8, 1},
    [XNA_ELEMENT_NORMALIZED_SHORT2] = {"s16", 2, 4, 32767},
    [XNA_ELEMENT_NORMALIZED_SHORT4] = {"s16", 4, 8, 32767},
    [XNA_ELEMENT_HALF_VECTOR2] = {"f16", 2, 4, 0},
    [XNA_ELEMENT_HALF_VECTOR4] = {"f16", 4, 8, 0},
};

/* A rectangle on pixel boundaries, one on pixel centres, or any four points. */
static void place_corners(author *writer, corner *corners) {
    static const double depths[] = {0, 0.25, 0.5, 0.5, 0.75, 1};
    GRand *dice = writer->dice;
    const script_rect view = writer->viewport, rect = random_rect(dice, view.width, view.height);
    const double offset = chance(dice, 60) ? -0.5 : 0, jitter = chance(dice, 35) ? 0.6 : 0;
    const bool flat = chance(dice, 60), mirrored = chance(dice, 25);
    const double depth = chance(dice, 40) ? ONE_OF(dice, depths) : real_between(dice, -0.1, 1.03);
    for (int i = 0; i < CORNERS; i++) {
        double *position = corners[i].value[XNA_USAGE_POSITION];
        const int right = (i & 1) ^ mirrored, below = i >> 1;
        position[0] = (rect.x + right * rect.width + offset) * 2 / view.width - 1;
        position[1] = 1 - (rect.y + below * rect.height + offset) * 2 / view.height;
        for (int axis = 0; jitter && axis < 2; axis++) {
            position[axis] = real_between(dice, position[axis] - jitter, position[axis] + jitter);
        }
        position[2] = flat ? depth : real_between(dice, -0.3, 1.15);
        position[3] = 1;
    }
}

static void make_shape(author *writer, corner *corners) {
    GRand *dice = writer->dice;
    const bool one_color = chance(dice, 60);
    const double low = chance(dice, 50) ? 0 : real_between(dice, -1.5, 0.4);
    const double high = low == 0 ? 1 : real_between(dice, 0.6, 3);
    place_corners(writer, corners);
    for (int i = 0; i < CORNERS; i++) {
        double(*value)[4] = corners[i].value;
        for (int c = 0; c < 4; c++) {
            value[XNA_USAGE_COLOR][c] = one_color && i ? corners[0].value[XNA_USAGE_COLOR][c]
                                                       : random_channel(dice) / 255.0;
            /* The second set of coordinates is the last two. */
            value[XNA_USAGE_TEXTURE_COORDINATE][c] = (i >> (c % 2) & 1) != (c == 2) ? high : low;
            value[XNA_USAGE_NORMAL][c] = real_between(dice, c == 2 ? 0.3 : -0.8, c == 2 ? 1 : 0.8);
            value[XNA_USAGE_BLEND_INDICES][c] = between(dice, 0, 3);
            value[XNA_USAGE_BLEND_WEIGHT][c] = real_between(dice, c ? 0 : 0.7, c ? 0.15 : 1);
        }
    }
}

static void add_layout(GString *line, const script_element *elements, int count) {
    g_string_append(line, " layout=");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(line, "%s%s%s:%s", i ? "," : "",
                               script_enum_text(&xna_element_usage_enum, (int)elements[i].usage),
                               elements[i].usage_index ? "1" : "",
                               script_enum_text(&xna_element_format_enum, (int)elements[i].format));
    }
}

static void add_vertices(GString *line, const script_element *elements, int element_count,
                         const corner *corners, int count) {
    const char *type = "";
    g_string_append(line, " data=");
    for (int i = 0; i < count * element_count; i++) {
        const script_element *element = &elements[i % element_count];
        const double scale = element_types[element->format].scale;
        const double *value =
            corners[i / element_count].value[element->usage] + 2 * element->usage_index;
        if (strcmp(type, element_types[element->format].type) != 0) {
            type = element_types[element->format].type;
            g_string_append_printf(line, "%s%s:", i ? "," : "", type);
        }
        for (int c = 0; c < element_types[element->format].count; c++) {
            add_item(line, scale > 1 ? round(CLAMP(value[c], -1, 1) * scale)
                           : scale   ? round(value[c])
                                     : value[c]);
        }
    }
}

static GString *start_draw(author *writer, const char *verb, const figure *drawn) {
    GString *line = command(writer, "%s", verb);
    add_name(line, "primitive", &xna_primitive_enum, (int)drawn->primitive);
    add_int(line, "count", drawn->count);
    return line;
}

/* `skipped` indices that are not to be read, then those of a shape whose first vertex is `first`.
 */
static void add_indices(GString *line, const figure *drawn, int skipped, int first) {
    static const int quad[] = {0, 1, 2, 2, 1, 3};
    add_numbers(line, "indices", NULL, 0);
    for (int i = -skipped; i < (drawn->primitive == XNA_TRIANGLE_LIST ? 6 : CORNERS); i++) {
        add_item(line, first + (i < 0 ? 3 : drawn->primitive == XNA_TRIANGLE_LIST ? quad[i] : i));
    }
}

static void add_index_size(author *writer) {
    if (chance(writer->dice, 30) && (writer->can & CAN(INDEX32))) {
        g_string_append(writer->line, " index_size=ThirtyTwoBits");
    }
}

static void draw_from_array(author *writer, const figure *drawn, bool indexed) {
    const material *look = drawn->look;
    GString *line = start_draw(writer, indexed ? "draw_user_indexed" : "draw_user", drawn);
    add_layout(line, look->elements, look->element_count);
    add_vertices(line, look->elements, look->element_count, drawn->corners,
                 CORNERS * (drawn->shape + 1));
    if (drawn->shape) {
        add_int(line, "vertex_offset", CORNERS);
    }
    if (indexed) {
        const int skipped = between(writer->dice, 0, 2);
        add_indices(line, drawn, skipped, 0);
        add_int(line, "index_offset", skipped);
        add_index_size(writer);
    }
}

static void keep_for_redraw(author *writer) {
    g_ptr_array_add(writer->redraw, g_strdup(writer->line->str));
}

/* Returns the number in the first buffer's name. `offset` is where the vertex streams start. */
static int bind_buffers(author *writer, const figure *drawn, int offset) {
    const material *look = drawn->look;
    const int name = writer->names, split = look->element_count - (look->streams != ONE_STREAM);
    for (int first = 0; first < look->element_count; first = first ? look->element_count : split) {
        const int count = first ? 1 : split;
        GString *line = command(writer, "vertex_buffer id=b%d", writer->names++);
        add_layout(line, look->elements + first, count);
        add_vertices(line, look->elements + first, count, drawn->corners, VERTICES);
    }
    if (look->streams == ONE_STREAM) {
        command(writer, "bind_vertices buffers=b%d offsets=%d", name, offset);
    } else if (look->streams == TWO_STREAMS) {
        command(writer, "bind_vertices buffers=b%d,b%d offsets=%d,%d", name, name + 1, offset,
                offset);
    } else {
        command(writer, "bind_vertices buffers=b%d,b%d offsets=%d,2", name, name + 1, offset);
        g_string_append_printf(writer->line, " frequencies=0,%d", between(writer->dice, 1, 2));
    }
    keep_for_redraw(writer);
    return name;
}

static void rewrite_buffer(author *writer, figure *drawn, int name) {
    const material *look = drawn->look;
    const int count = look->element_count - (look->streams != ONE_STREAM);
    int stride = 0;
    for (int i = 0; i < count; i++) {
        stride += element_types[look->elements[i].format].bytes;
    }
    const bool discard = chance(writer->dice, 50);
    const int shape = discard ? drawn->shape : between(writer->dice, 0, 1);
    make_shape(writer, drawn->corners);
    GString *line = command(writer, "set_buffer_data buffer=b%d offset=%d options=%s", name,
                            shape * CORNERS * stride, discard ? "Discard" : "NoOverwrite");
    add_vertices(line, look->elements, count, drawn->corners, CORNERS);
    command(writer, "%s", (char *)writer->redraw->pdata[writer->redraw->len - 1]);
    command(writer, "read_buffer_data buffer=b%d", name);
}

static void draw_from_buffers(author *writer, figure *drawn, bool indexed) {
    GRand *dice = writer->dice;
    const bool instanced = drawn->look->streams == INSTANCE_STREAM;
    g_ptr_array_set_size(writer->redraw, 0);
    g_ptr_array_add(writer->redraw, g_strdup_printf("apply_effect effect=e%d", writer->names - 1));
    writer->redraw_look = drawn->look;
    const int offset = chance(dice, 30) ? between(dice, 0, CORNERS * drawn->shape) : 0;
    const int name = bind_buffers(writer, drawn, offset), first = CORNERS * drawn->shape - offset;
    if (!indexed && !instanced) {
        add_int(start_draw(writer, "draw", drawn), "start", first);
    } else {
        const int base = chance(dice, 25) ? -between(dice, 1, 5) : chance(dice, 80) ? first : 0;
        const int skipped = between(dice, 0, 2), indices = writer->names++;
        add_indices(command(writer, "index_buffer id=b%d", indices), drawn, skipped, first - base);
        add_index_size(writer);
        command(writer, "bind_indices buffer=b%d", indices);
        keep_for_redraw(writer);
        GString *line = start_draw(writer, instanced ? "draw_instanced" : "draw_indexed", drawn);
        g_string_append_printf(line, " base_vertex=%d start_index=%d min_index=%d vertex_count=%d",
                               base, skipped, first - base, CORNERS);
        if (instanced) {
            add_int(line, "instances", between(dice, 1, 4));
        }
    }
    keep_for_redraw(writer);
    if (chance(dice, 20)) {
        rewrite_buffer(writer, drawn, name);
    } else if (chance(dice, 30) && !instanced) {
        /* The other shape, from the same buffers, shows whether the base vertex stuck. */
        drawn->count = MIN(drawn->count, 1);
        add_int(start_draw(writer, "draw", drawn), "start",
                drawn->shape && !offset ? 0 : CORNERS - offset);
    }
}

void draw_shapes(author *writer) {
    static const int most[] = {[XNA_TRIANGLE_LIST] = 1,
                               [XNA_TRIANGLE_STRIP] = 2,
                               [XNA_LINE_LIST] = 2,
                               [XNA_LINE_STRIP] = 3,
                               [XNA_POINT_LIST] = 4};
    GRand *dice = writer->dice;
    figure drawn = {.look = choose_material(writer)};
    if (!drawn.look) {
        return;
    }
    assign_material(writer, drawn.look);
    if (chance(dice, 15)) {
        change_dynamic_state(writer);
    }
    if (chance(dice, drawn.look->stencils ? 40 : 10)) {
        change_rasterizer(writer);
    }
    if (chance(dice, 12)) {
        clear_something(writer);
    }
    apply_stock_effect(writer, drawn.look);
    const bool indexed = chance(dice, 60);
    const bool solid = chance(dice, 88) || current_destination(writer)->multisampled;
    drawn.primitive = solid ? between(dice, 0, 1) : between(dice, XNA_LINE_LIST, XNA_POINT_LIST);
    if (writer->counting && drawn.primitive == XNA_POINT_LIST) {
        /* llvmpipe counts points that lie just outside the surface. */
        drawn.primitive = XNA_LINE_STRIP;
    }
    avoid_leaky_scissor(writer, drawn.primitive == XNA_POINT_LIST);
    drawn.count = most[drawn.primitive] + (indexed && drawn.primitive == XNA_TRIANGLE_LIST);
    drawn.shape = chance(dice, 55);
    for (int shape = 0; shape < SHAPES; shape++) {
        make_shape(writer, drawn.corners + shape * CORNERS);
    }
    if (drawn.look->streams == ONE_STREAM && chance(dice, 60)) {
        draw_from_array(writer, &drawn, indexed);
    } else {
        draw_from_buffers(writer, &drawn, indexed);
    }
}

void draw_again(author *writer) {
    if (writer->redraw->len && (!writer->bound_count || !writer->redraw_look->textured) &&
        material_suits_targets(writer, writer->redraw_look) &&
        !current_destination(writer)->multisampled) {
        assign_material(writer, writer->redraw_look);
        avoid_leaky_scissor(writer,
                            strstr(writer->redraw->pdata[writer->redraw->len - 1], "Point"));
        for (unsigned i = 0; i < writer->redraw->len; i++) {
            command(writer, "%s", (char *)writer->redraw->pdata[i]);
        }
    }
}
