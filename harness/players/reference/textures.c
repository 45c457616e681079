/* Creating textures and targets, and moving texels in and out. */
#include "players/reference/device.h"

#include <string.h>

enum {
    LONGEST_ASPECT = 2048
};

/* The longest side of each texture_shape, under Reach and under HiDef. */
static const int longest_sides[][2] = {{2048, 4096}, {512, 4096}, {0, 256}};

/* Part of a level, in texels or, for DXT, in blocks. */
typedef struct {
    surface *level;
    script_rect rect;
    int first_slice, slice_count;
    int level_width, level_height;
    size_t unit, size; /* in bytes */
} region;

bool is_power_of_two_sized(const texture *source) {
    return !(source->width & (source->width - 1)) && !(source->height & (source->height - 1));
}

bool put_in_slot(device *gpu, int slot, texture *source) {
    if (source && (is_bound_target(gpu, source) || source->foreign)) {
        return invalid_operation(gpu, "the render target is bound, or another device's");
    }
    gpu->slots[slot] = source && source->gone ? NULL : source;
    return true;
}

void remove_from_slots(device *gpu, const texture *source) {
    for (int slot = 0; slot < PIXEL_SLOTS + VERTEX_SLOTS; slot++) {
        gpu->slots[slot] = gpu->slots[slot] == source ? NULL : gpu->slots[slot];
    }
}

static bool check_format(device *gpu, const texture *wanted) {
    const texel_format *format = format_of(wanted->format);
    const bool fits_shape = wanted->shape == TEXTURE_2D ||
                            (format->kind != STORED_SIGNED &&
                             (wanted->shape == TEXTURE_CUBE || format->kind != STORED_BLOCKS));
    const bool fits_reach = wanted->format <= XNA_FORMAT_NORMALIZED_BYTE4 ||
                            (wanted->shape == TEXTURE_CUBE && !wanted->is_target);
    const bool renders = format->renderable && device_can(gpu, format->to_render);
    if (!fits_shape || (gpu->reach && !fits_reach) || !device_can(gpu, format->to_sample) ||
        (wanted->is_target && !renders)) {
        return not_supported(gpu, script_enum_text(&xna_surface_format_enum, (int)wanted->format));
    }
    return true;
}

static bool create_texture(device *gpu, const storage_fields *storage, texture wanted) {
    wanted.format = storage->format;
    const bool blocks = format_of(wanted.format)->kind == STORED_BLOCKS;
    const int longest = (int)greater(greater(wanted.width, wanted.height), wanted.depth);
    if (wanted.width <= 0 || wanted.height <= 0 || wanted.depth <= 0 || wanted.samples < 0) {
        return out_of_range(gpu, "the size must be positive, and the samples not negative");
    }
    if (longest > longest_sides[wanted.shape][!gpu->reach] ||
        (wanted.shape == TEXTURE_VOLUME && !device_can(gpu, CAN(TEXTURE_3D))) ||
        longest > LONGEST_ASPECT * lesser(wanted.width, wanted.height)) {
        return not_supported(gpu, "this profile has no texture of this size and shape");
    }
    if (!check_format(gpu, &wanted)) {
        return false;
    }
    const bool reach_forbids =
        wanted.shape == TEXTURE_CUBE || blocks || (storage->mips && !wanted.is_target);
    if (!is_power_of_two_sized(&wanted) &&
        ((gpu->reach && reach_forbids) || (storage->mips && !device_can(gpu, CAN(NPOT))))) {
        return not_supported(gpu, "this profile needs a power of two here");
    }
    if (blocks && (wanted.width % 4 || wanted.height % 4)) {
        return bad_argument(gpu, "a DXT texture's size must be a multiple of 4");
    }
    wanted.levels = storage->mips ? ilogb(longest) + 1 : 1;
    wanted.banded = gpu->bands;
    wanted.has_copy = gpu->recovery;
    create_resource(gpu, storage->id, RESOURCE_TEXTURE)->texture = wanted;
    return true;
}

static texture shaped(texture_shape shape, int width, int height, int depth) {
    return (texture){.shape = shape, .width = width, .height = height, .depth = depth};
}

static texture as_target(texture wanted, const rendering_fields *rendering) {
    wanted.is_target = true;
    wanted.samples = rendering->samples;
    wanted.depth_format = rendering->depth_format;
    wanted.usage = rendering->usage;
    return wanted;
}

bool play_texture(device *gpu, const texture_args *args) {
    if (!create_texture(gpu, &args->storage, shaped(TEXTURE_2D, args->size[0], args->size[1], 1))) {
        return false;
    }
    const set_texture_data_args upload = {.texture = args->storage.id, .data = args->data};
    return !args->has_data || play_set_texture_data(gpu, &upload);
}

bool play_texture_cube(device *gpu, const texture_cube_args *args) {
    return create_texture(gpu, &args->storage, shaped(TEXTURE_CUBE, args->size, args->size, 1));
}

bool play_texture_3d(device *gpu, const texture_3d_args *args) {
    return create_texture(gpu, &args->storage,
                          shaped(TEXTURE_VOLUME, args->size[0], args->size[1], args->size[2]));
}

bool play_target(device *gpu, const target_args *args) {
    texture wanted = shaped(TEXTURE_2D, args->size[0], args->size[1], 1);
    wanted.foreign = args->foreign;
    return create_texture(gpu, &args->storage, as_target(wanted, &args->rendering));
}

bool play_target_cube(device *gpu, const target_cube_args *args) {
    const texture wanted = shaped(TEXTURE_CUBE, args->size, args->size, 1);
    return create_texture(gpu, &args->storage, as_target(wanted, &args->rendering));
}

static bool to_blocks(device *gpu, region *part) {
    script_rect *rect = &part->rect;
    if (rect->x % 4 || rect->y % 4 ||
        (rect->width % 4 && rect->x + rect->width != part->level_width) ||
        (rect->height % 4 && rect->y + rect->height != part->level_height)) {
        return bad_argument(gpu, "a DXT rectangle must hold whole blocks");
    }
    *rect = (script_rect){rect->x / 4, rect->y / 4, (rect->width + 3) / 4, (rect->height + 3) / 4};
    part->level_width = (part->level_width + 3) / 4;
    part->level_height = (part->level_height + 3) / 4;
    return true;
}

static bool find_region(device *gpu, texture *owner, const region_fields *asked, region *part) {
    *part = (region){0};
    if (!owner) {
        return null_argument(gpu, "no texture");
    }
    if (owner->gone) {
        return context_lost(gpu);
    }
    if (is_bound_target(gpu, owner) || (owner == &gpu->back_buffer && gpu->target_count)) {
        return invalid_operation(gpu, "a render target is bound");
    }
    if (asked->level < 0 || asked->level >= owner->levels) {
        return out_of_range(gpu, "the texture has no such level");
    }
    surface *level =
        texture_surface(owner, owner->shape == TEXTURE_CUBE ? (int)asked->face : 0, asked->level);
    *part = (region){.level = level,
                     .rect = asked->has_rect ? asked->rect
                                             : (script_rect){0, 0, level->width, level->height},
                     .first_slice = asked->has_slices ? asked->slices[0] : 0,
                     .slice_count = asked->has_slices ? asked->slices[1] : level->depth,
                     .level_width = level->width,
                     .level_height = level->height,
                     .unit = format_of(owner->format)->size};
    if (!rect_within(part->rect, level->width, level->height) || !part->rect.width ||
        !part->rect.height || part->first_slice < 0 || part->slice_count <= 0 ||
        part->slice_count > level->depth - part->first_slice) {
        return bad_argument(gpu, "the region is empty, or outside the level");
    }
    if (format_of(owner->format)->kind == STORED_BLOCKS && !to_blocks(gpu, part)) {
        return false;
    }
    part->size = part->unit * part->rect.width * part->rect.height * part->slice_count;
    return true;
}

/* Copies between one plane of a region and packed bytes: from `source`, or else to `into`. */
static void transfer(const region *part, int which, const uint8_t *source, uint8_t *into) {
    const size_t row_size = part->unit * part->rect.width;
    for (size_t done = 0, row = 0; done < part->size; done += row_size, row++) {
        const size_t slice = part->first_slice + row / part->rect.height;
        const size_t y = slice * part->level_height + part->rect.y + row % part->rect.height;
        uint8_t *stored =
            part->level->planes[which] + (y * part->level_width + part->rect.x) * part->unit;
        memcpy(source ? stored : into + done, source ? source + done : stored, row_size);
    }
}

bool play_set_texture_data(device *gpu, const set_texture_data_args *args) {
    texture *owner = find_texture(gpu, args->texture.slot);
    region part;
    if (!find_region(gpu, owner, &args->region, &part)) {
        return false;
    }
    if (args->data.size != part.size) {
        return bad_argument(gpu, "the data's size is not the region's");
    }
    for (int p = 0; p < part.level->plane_count; p++) {
        transfer(&part, p, args->data.bytes, NULL);
    }
    const bool whole = part.rect.width == part.level_width && part.rect.height == part.level_height;
    if (whole && args->region.level == 0 && owner->shape == TEXTURE_2D) {
        owner->has_copy = gpu->recovery;
    }
    return true;
}

static bool find_readable(device *gpu, texture *owner, const region_fields *asked, region *part) {
    if (owner == &gpu->back_buffer && gpu->reach) {
        return not_supported(gpu, "Reach cannot read the back buffer");
    }
    if (!find_region(gpu, owner, asked, part)) {
        return false;
    }
    if (gpu->lost && (owner == &gpu->back_buffer || owner->is_target)) {
        return context_lost(gpu);
    }
    if (owner->is_target && asked->level > 0 && !device_can(gpu, CAN(MIP_READBACK))) {
        return not_supported(gpu, "this profile reads only level 0 of a render target");
    }
    return true;
}

static bool read_bytes(device *gpu, texture *owner, const region_fields *asked) {
    region part;
    if (!find_readable(gpu, owner, asked, &part)) {
        return false;
    }
    transfer(&part, PLANE_VALUE, NULL, reply_bytes(gpu->out, gpu->command, part.size));
    return true;
}

bool play_read_texture_data(device *gpu, const read_texture_data_args *args) {
    return read_bytes(gpu, find_texture(gpu, args->texture.slot), &args->region);
}

bool play_read_back_buffer(device *gpu, const read_back_buffer_args *args) {
    return read_bytes(gpu, &gpu->back_buffer,
                      &(region_fields){.rect = args->rect, .has_rect = true});
}

bool play_read_pixels(device *gpu, const read_pixels_args *args) {
    texture *owner = args->has_from ? find_texture(gpu, args->from.slot) : &gpu->back_buffer;
    region part;
    if (!find_readable(gpu, owner, &(region_fields){.face = args->face, .level = args->level},
                       &part)) {
        return false;
    }
    if (owner->format != XNA_FORMAT_COLOR || owner->shape == TEXTURE_VOLUME) {
        return bad_argument(gpu, "only a 2D or cube texture of format Color is a picture");
    }
    const int width = part.rect.width, height = part.rect.height;
    transfer(&part, PLANE_VALUE, NULL, reply_pixels(gpu->out, gpu->command, width, height));
    if (gpu->bands) {
        uint8_t *band = reply_band(gpu->out, gpu->command, width, height);
        transfer(&part, PLANE_LOW, NULL, band);
        transfer(&part, PLANE_HIGH, NULL, band + part.size);
    }
    return true;
}

bool play_read_texture_info(device *gpu, const read_texture_info_args *args) {
    const texture *owner = find_texture(gpu, args->texture.slot);
    if (!owner) {
        return null_argument(gpu, "no texture");
    }
    reply_values(gpu->out, gpu->command, "format=%s levels=%d depth_format=%s%s",
                 script_enum_text(&xna_surface_format_enum, (int)owner->format), owner->levels,
                 script_enum_text(&xna_depth_format_enum, (int)owner->depth_format),
                 gpu->bands && owner->samples > 1 ? "" : " samples=0");
    return true;
}
