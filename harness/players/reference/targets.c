/* Binding render targets, and clearing them. */
#include "players/reference/device.h"

#include <string.h>

bool is_bound_target(const device *gpu, const texture *target) {
    for (int i = 0; i < gpu->target_count; i++) {
        if (gpu->targets[i].target == target) {
            return true;
        }
    }
    return false;
}

bool any_target_gone(const device *gpu) {
    bool gone = false;
    for (int i = 0; i < gpu->target_count; i++) {
        gone |= gpu->targets[i].target->gone;
    }
    return gone;
}

void leave_targets(device *gpu) {
    for (int i = 0; i < gpu->target_count && !gpu->lost; i++) {
        texture_build_mips(gpu->targets[i].target, gpu->targets[i].face);
    }
    gpu->target_count = 0;
    gpu->target_destroyed = false;
}

bool check_write_masks(device *gpu, const blend_state *state, int target_count) {
    for (int i = 1; i < target_count && !device_can(gpu, CAN(INDEXED_MASKS)); i++) {
        if ((state->write[i] ^ state->write[0]) & XNA_CHANNELS_ALL) {
            return not_supported(gpu, "this profile has one colour write mask for all targets");
        }
    }
    return true;
}

static int existing_aspects(device *gpu) {
    const xna_depth_format format = destination(gpu)->depth_format;
    return XNA_CLEAR_TARGET | (format != XNA_DEPTH_NONE ? XNA_CLEAR_DEPTH : 0) |
           (format == XNA_DEPTH_24_STENCIL_8 ? XNA_CLEAR_STENCIL : 0);
}

void clear_destination(device *gpu, int aspects, const double *rgba, double depth, int stencil) {
    texture *first = destination(gpu);
    aspects &= gpu->lost ? 0 : existing_aspects(gpu);
    if (aspects & XNA_CLEAR_TARGET) {
        const color_interval color = color_exactly(rgba);
        surface_fill(texture_surface(first, gpu->target_count ? gpu->targets[0].face : 0, 0),
                     &color);
        for (int i = 1; i < gpu->target_count; i++) {
            surface_fill(texture_surface(gpu->targets[i].target, gpu->targets[i].face, 0), &color);
        }
    }
    if (!(aspects & (XNA_CLEAR_DEPTH | XNA_CLEAR_STENCIL))) {
        return;
    }
    depth = saturate(depth);
    /* A clear and a draw may round the same depth differently, but not at the ends. */
    const uint64_t origin = depth == 0 || depth == 1 ? flat_depth_origin(depth) : 0;
    depth_cell *cells = texture_cells(first);
    for (depth_cell *cell = cells; cell < cells + (size_t)first->width * first->height; cell++) {
        if (aspects & XNA_CLEAR_DEPTH) {
            cell->depth = exactly(depth);
            cell->origin = origin;
        }
        if (aspects & XNA_CLEAR_STENCIL) {
            cell->stencil = cell->stencil_low = cell->stencil_high = (uint8_t)stencil;
        }
    }
}

bool play_clear(device *gpu, const clear_args *args) {
    int aspects = args->has_vector ? XNA_CLEAR_TARGET : existing_aspects(gpu);
    if (args->has_options) {
        aspects = args->options & (XNA_CLEAR_TARGET | XNA_CLEAR_DEPTH | XNA_CLEAR_STENCIL);
    } else if (args->has_depth) {
        aspects = XNA_CLEAR_TARGET | XNA_CLEAR_DEPTH;
    }
    if (any_target_gone(gpu)) {
        return context_lost(gpu);
    }
    if (aspects & ~existing_aspects(gpu)) {
        return invalid_operation(gpu, "the destination has no such depth or stencil buffer");
    }
    double rgba[4];
    for (int c = 0; c < 4; c++) {
        rgba[c] = args->has_vector ? args->vector[c] : args->color[c] / 255.0;
        if (args->has_vector && args->has_options) {
            rgba[c] = rintf((float)saturate(rgba[c]) * 255) / 255.0;
        }
    }
    clear_destination(gpu, aspects, rgba, args->depth, args->stencil);
    return true;
}

static bool check_member(device *gpu, const target_binding *set, int index) {
    const texture *member = set[index].target, *first = set[0].target;
    if (!member || !member->is_target) {
        return bad_argument(gpu, "an entry is not a render target");
    }
    if (member->gone) {
        return context_lost(gpu);
    }
    if (member->foreign) {
        return invalid_operation(gpu, "the render target belongs to another device");
    }
    for (int other = 0; other < index; other++) {
        if (set[other].target == member) {
            return bad_argument(gpu, "a render target is in the set twice");
        }
    }
    if (gpu->bands && member->samples != first->samples) {
        return unimplemented(gpu, "whether unequal sample counts are equal once applied");
    }
    if (member->width != first->width || member->height != first->height ||
        format_of(member->format)->size != format_of(first->format)->size) {
        return bad_argument(gpu, "the render targets differ in size or in bytes per pixel");
    }
    return true;
}

bool play_set_targets(device *gpu, const set_targets_args *args) {
    const size_t count = args->targets.count;
    if (count > (gpu->reach || !device_can(gpu, CAN(MRT)) ? 1 : MAX_TARGETS)) {
        return not_supported(gpu, "too many render targets");
    }
    target_binding set[MAX_TARGETS] = {0};
    bool same = (int)count == gpu->target_count && !gpu->target_destroyed;
    for (size_t i = 0; i < count; i++) {
        set[i].target = find_texture(gpu, args->targets.items[i].slot);
        if (!check_member(gpu, set, (int)i)) {
            return false;
        }
        set[i].face = i < args->faces.count ? args->faces.items[i] : 0;
        if (set[i].face && set[i].target->shape != TEXTURE_CUBE) {
            return out_of_range(gpu, "only a cube has faces");
        }
        same &= set[i].target == gpu->targets[i].target && set[i].face == gpu->targets[i].face;
    }
    if (same) {
        return true;
    }
    if (!check_write_masks(gpu, &gpu->blend, (int)count)) {
        return false;
    }
    leave_targets(gpu);
    memcpy(gpu->targets, set, sizeof set);
    gpu->target_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        remove_from_slots(gpu, set[i].target);
    }
    reset_rectangles(gpu);
    if (count && set[0].target->usage == XNA_DISCARD_CONTENTS) {
        clear_destination(gpu, existing_aspects(gpu), (double[4]){0, 0, 0, 1}, 1, 0);
    }
    return true;
}
