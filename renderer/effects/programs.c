/* The stock programs. Options that cost a shader little are constants, so that there are few. */
#include "effects/effects.h"

static const unsigned char stock_common[] = {
#include "stock.glsl.inc"
};
static const unsigned char stock_vertex[] = {
#include "stock.vert.glsl.inc"
};
static const unsigned char stock_fragment[] = {
#include "stock.frag.glsl.inc"
};
static const unsigned char sprite_vertex[] = {
#include "sprite.vert.glsl.inc"
};
static const unsigned char sprite_fragment[] = {
#include "sprite.frag.glsl.inc"
};

#define TEXTURED "#define TEXTURED\n"
#define VERTEX_LIT "#define VERTEX_LIT\n"
#define PIXEL_LIT "#define PIXEL_LIT\n"
#define SKINNED "#define SKINNED\n"

static const struct {
    const char *defines;
    int constant_count;
} variants[EZI_STOCK_PROGRAMS] = {
    [EZI_PROGRAM_BASIC] = {"", UNLIT_CONSTANTS},
    {VERTEX_LIT, LIT_CONSTANTS},
    {PIXEL_LIT, LIT_CONSTANTS},
    {TEXTURED, UNLIT_CONSTANTS},
    {TEXTURED VERTEX_LIT, LIT_CONSTANTS},
    {TEXTURED PIXEL_LIT, LIT_CONSTANTS},
    [EZI_PROGRAM_ALPHA_TEST] = {TEXTURED "#define ALPHA_TEST\n", CONSTANT_VARIANT + 1},
    [EZI_PROGRAM_DUAL_TEXTURE] = {TEXTURED "#define DUAL_TEXTURE\n", UNLIT_CONSTANTS},
    [EZI_PROGRAM_ENVIRONMENT_MAP] = {TEXTURED VERTEX_LIT "#define ENVIRONMENT_MAP\n",
                                     LIT_CONSTANTS},
    [EZI_PROGRAM_SKINNED] = {TEXTURED VERTEX_LIT SKINNED, LIT_CONSTANTS},
    {TEXTURED PIXEL_LIT SKINNED, LIT_CONSTANTS},
};

ezgl_program ezi_sprite_program(const char *fragment) {
    return (ezgl_program){
        .prelude = {"varying vec2 ez_TexCoord;\nvarying vec4 ez_Color;\n", ""},
        .vertex = (const char *)sprite_vertex,
        .fragment = fragment,
        .constant_count = SPRITE_CONSTANTS,
        .inputs_by_usage = true,
        .sprite_stage = true,
    };
}

ezgl_program *ezi_stock_program(ez_context *context, ezi_stock_program_id id) {
    ezgl_program *program = &context->stock_programs[id];
    if (program->vertex) {
        return program;
    }
    if (id == EZI_PROGRAM_SPRITE) {
        *program = ezi_sprite_program((const char *)sprite_fragment);
    } else {
        *program = (ezgl_program){
            .prelude = {variants[id].defines, (const char *)stock_common},
            .vertex = (const char *)stock_vertex,
            .fragment = (const char *)stock_fragment,
            .constant_count = variants[id].constant_count,
            .inputs_by_usage = true,
        };
    }
    return program;
}
