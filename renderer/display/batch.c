#include "internal.h"

#include <string.h>

void ezd_batch_clear(ezd_display *display) {
    display->batch.count = 0;
}

ez_status ezd_batch_flush(ezd_display *display) {
    int count = display->batch.count;
    if (count == 0) {
        return DONE;
    }
    ezd_batch_clear(display);
    object *shader;
    draw_setup setup;
    EZ_TRY(ezd_find(display, display->batch.shader, KIND_SHADER, &shader));
    EZ_TRY(ezd_shader_setup(display, shader, display->batch.material, &setup));
    return ezd_draw_quads(display, &setup, display->batch.vertices, count);
}

ez_status ezd_batch_add(ezd_display *display, const ezd_box *sprites, int count, ezd_handle shader,
                        ezd_material material) {
    REQUIRE(count >= 0, EZ_ARGUMENT_OUT_OF_RANGE, "the sprite count is negative");
    object *program;
    object *texture;
    EZ_TRY(ezd_find(display, shader, KIND_SHADER, &program));
    EZ_TRY(ezd_find(display, material.texture, KIND_TEXTURE, &texture));
    material.texture = texture->handle;
    if (program->handle != display->batch.shader ||
        memcmp(&material, &display->batch.material, sizeof material) != 0) {
        EZ_TRY(ezd_batch_flush(display));
        display->batch.shader = program->handle;
        display->batch.material = material;
    }
    for (int i = 0; i < count; i++) {
        ezd_write_quad(&sprites[i],
                       &display->batch.vertices[display->batch.count++ * EZD_QUAD_VERTICES]);
        if (display->batch.count == EZD_BATCH_SIZE) {
            EZ_TRY(ezd_batch_flush(display));
        }
    }
    return DONE;
}

ez_status ezd_batch_bake(const ezd_box *sprites, int count, ezd_vertex *vertices, int capacity) {
    REQUIRE(count >= 0, EZ_ARGUMENT_OUT_OF_RANGE, "the sprite count is negative");
    REQUIRE(count <= capacity / EZD_QUAD_VERTICES, EZ_ARGUMENT,
            "the sprites have more vertices than fit");
    for (int i = 0; i < count; i++) {
        ezd_write_quad(&sprites[i], &vertices[i * EZD_QUAD_VERTICES]);
    }
    return DONE;
}
