/* The device's life, and how the game's back buffer maps to the drawable. */
#include "players/reference/device.h"

enum {
    LARGEST_DRAWABLE = 8192
};

bool rect_within(script_rect inner, int width, int height) {
    return inner.x >= 0 && inner.y >= 0 && inner.width >= 0 && inner.height >= 0 &&
           inner.width <= width - inner.x && inner.height <= height - inner.y;
}

texture *destination(device *gpu) {
    return gpu->target_count ? gpu->targets[0].target : &gpu->back_buffer;
}

script_rect back_buffer_rect(const device *gpu) {
    const texture *drawable = &gpu->back_buffer;
    const int *size = gpu->presentation.size;
    if (gpu->presentation.presentation == XNA_PRESENT_NATIVE) {
        return (script_rect){0, 0, drawable->width, drawable->height};
    }
    if (gpu->presentation.presentation == XNA_PRESENT_FIXED_HEIGHT) {
        const double width = round((double)size[1] * drawable->width / drawable->height);
        return (script_rect){0, 0, (int)greater(width, 1), size[1]};
    }
    return (script_rect){0, 0, size[0], size[1]};
}

script_rect destination_rect(device *gpu) {
    const texture *target = destination(gpu);
    return gpu->target_count ? (script_rect){0, 0, target->width, target->height}
                             : back_buffer_rect(gpu);
}

script_rect map_rect(device *gpu, script_rect logical) {
    if (gpu->target_count) {
        return logical;
    }
    const script_rect whole = back_buffer_rect(gpu);
    const double game[2] = {whole.width, whole.height};
    const double window[2] = {gpu->back_buffer.width, gpu->back_buffer.height};
    const double start[2] = {logical.x, logical.y}, length[2] = {logical.width, logical.height};
    const xna_presentation mode = gpu->presentation.presentation;
    const double across = window[0] / game[0], down = window[1] / game[1];
    int from[2], to[2];
    for (int axis = 0; axis < 2; axis++) {
        const double extent = mode == XNA_PRESENT_LETTERBOX  ? game[axis] * lesser(across, down)
                              : mode == XNA_PRESENT_OVERSCAN ? game[axis] * greater(across, down)
                                                             : window[axis];
        const double corner = round((window[axis] - extent) / 2);
        from[axis] = (int)(corner + round(start[axis] * round(extent) / game[axis]));
        to[axis] = (int)(corner + round((start[axis] + length[axis]) * round(extent) / game[axis]));
    }
    return (script_rect){from[0], from[1], to[0] - from[0], to[1] - from[1]};
}

void reset_rectangles(device *gpu) {
    gpu->viewport = gpu->scissor = destination_rect(gpu);
    gpu->depth_range[0] = 0;
    gpu->depth_range[1] = 1;
}

/* Its contents are undefined afterwards. */
static void resize_back_buffer(device *gpu) {
    const back_buffer_fields *asked = &gpu->presentation;
    const int *size = asked->has_drawable ? asked->drawable : asked->size;
    texture_forget(&gpu->back_buffer, 0);
    gpu->back_buffer = (texture){.format = XNA_FORMAT_COLOR,
                                 .width = size[0],
                                 .height = size[1],
                                 .depth = 1,
                                 .levels = 1,
                                 .banded = gpu->bands,
                                 .samples = asked->samples,
                                 .depth_format = asked->depth_format};
}

void renew_back_buffer(device *gpu) {
    resize_back_buffer(gpu);
    const int bound = gpu->target_count;
    gpu->target_count = 0;
    clear_destination(gpu, XNA_CLEAR_TARGET | XNA_CLEAR_DEPTH | XNA_CLEAR_STENCIL,
                      (double[4]){0, 0, 0, 1}, 1, 0);
    gpu->target_count = bound;
}

static bool check_size(device *gpu, const int *size) {
    if (size[0] <= 0 || size[1] <= 0) {
        return out_of_range(gpu, "the back buffer's size must be positive");
    }
    if (size[0] > LARGEST_DRAWABLE || size[1] > LARGEST_DRAWABLE) {
        return unimplemented(gpu, "a back buffer larger than 8192");
    }
    return true;
}

static bool check_presentation(device *gpu, const back_buffer_fields *asked) {
    if (asked->samples < 0) {
        return out_of_range(gpu, "the samples must not be negative");
    }
    return check_size(gpu, asked->size) &&
           (!asked->has_drawable || check_size(gpu, asked->drawable));
}

bool play_device(device *gpu, const device_args *args) {
    if (args->hide_extensions.count) {
        return unimplemented(gpu, "hide_extensions");
    }
    if (!check_presentation(gpu, &args->back_buffer)) {
        gpu->stopped = true;
        return false;
    }
    gpu->reach = args->graphics_profile == XNA_REACH;
    gpu->recovery = true;
    gpu->presentation = args->back_buffer;
    renew_back_buffer(gpu);
    reset_rectangles(gpu);
    const blend_state opaque = blend_preset(XNA_OPAQUE);
    const depth_stencil_state tested = depth_stencil_preset(XNA_DEPTH_STENCIL_DEFAULT);
    assign_blend(gpu, &opaque);
    assign_depth_stencil(gpu, &tested);
    gpu->rasterizer = rasterizer_preset(XNA_RASTERIZER_CULL_COUNTER_CLOCKWISE);
    for (int slot = 0; slot < PIXEL_SLOTS; slot++) {
        gpu->samplers[slot] = sampler_preset(XNA_LINEAR_WRAP);
    }
    return true;
}

bool play_reset(device *gpu, const reset_args *args) {
    const back_buffer_fields *given = &args->back_buffer;
    back_buffer_fields next = gpu->presentation;
    for (int axis = 0; axis < 2; axis++) {
        next.size[axis] = given->has_size ? given->size[axis] : next.size[axis];
        next.drawable[axis] = given->has_drawable ? given->drawable[axis] : next.drawable[axis];
    }
    next.has_drawable |= given->has_drawable;
    next.depth_format = given->has_depth_format ? given->depth_format : next.depth_format;
    next.samples = given->has_samples ? given->samples : next.samples;
    next.presentation = given->has_presentation ? given->presentation : next.presentation;
    if (!check_presentation(gpu, &next)) {
        return false;
    }
    leave_targets(gpu);
    gpu->presentation = next;
    resize_back_buffer(gpu);
    reset_rectangles(gpu);
    return true;
}

bool play_present(device *gpu, const present_args *args) {
    if (gpu->target_count || gpu->target_destroyed) {
        return invalid_operation(gpu, "cannot present while a render target is bound");
    }
    if (!args->has_drawable || (args->drawable[0] == gpu->back_buffer.width &&
                                args->drawable[1] == gpu->back_buffer.height)) {
        return true;
    }
    if (!check_size(gpu, args->drawable)) {
        return false;
    }
    const script_rect before = back_buffer_rect(gpu);
    gpu->presentation.has_drawable = true;
    gpu->presentation.drawable[0] = args->drawable[0];
    gpu->presentation.drawable[1] = args->drawable[1];
    resize_back_buffer(gpu);
    const script_rect after = back_buffer_rect(gpu);
    if (after.width != before.width || after.height != before.height) {
        reset_rectangles(gpu);
    }
    return true;
}

bool play_read_state(device *gpu, const read_state_args *args) {
    (void)args;
    const script_rect view = gpu->viewport, cut = gpu->scissor, whole = back_buffer_rect(gpu);
    const uint8_t *factor = gpu->blend_factor;
    buffer range = {0};
    script_write_number(&range, gpu->depth_range[0]);
    buffer_add_text(&range, ",");
    script_write_number(&range, gpu->depth_range[1]);
    reply_values(gpu->out, gpu->command,
                 "viewport=%d,%d,%d,%d depth_range=%s scissor=%d,%d,%d,%d blend_factor=%d,%d,%d,%d "
                 "sample_mask=-1 reference_stencil=%d targets=%d size=%d,%d format=Color "
                 "depth_format=%s%s can_draw=%d",
                 view.x, view.y, view.width, view.height, range.data, cut.x, cut.y, cut.width,
                 cut.height, factor[0], factor[1], factor[2], factor[3], gpu->reference_stencil,
                 gpu->target_count, whole.width, whole.height,
                 script_enum_text(&xna_depth_format_enum, (int)gpu->presentation.depth_format),
                 gpu->bands && gpu->back_buffer.samples > 1 ? "" : " samples=0", !gpu->lost);
    buffer_free(&range);
    return true;
}
