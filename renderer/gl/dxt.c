/* Decodes DXT for contexts without S3TC. */
#include "gl/driver.h"

static uint64_t little_endian(const uint8_t *bytes, int count) {
    uint64_t value = 0;
    while (count-- > 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

static ez_color expand_565(unsigned packed) {
    unsigned r = packed >> 11;
    unsigned g = packed >> 5 & 63;
    unsigned b = packed & 31;
    return (ez_color){r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2, 255};
}

/* The value `step` of `steps` along the way from one end to the other. */
static uint8_t between(int from, int to, int step, int steps) {
    return (from * (steps - step) + to * step + steps / 2) / steps;
}

static ez_color color_between(ez_color from, ez_color to, int step, int steps) {
    return (ez_color){between(from.r, to.r, step, steps), between(from.g, to.g, step, steps),
                      between(from.b, to.b, step, steps), 255};
}

static void decode_palette(ez_surface_format format, const uint8_t *block, ez_color palette[4]) {
    unsigned first = little_endian(block, 2);
    unsigned second = little_endian(block + 2, 2);
    bool opaque = format != EZ_FORMAT_DXT1 || first > second;
    palette[0] = expand_565(first);
    palette[1] = expand_565(second);
    palette[2] = color_between(palette[0], palette[1], 1, opaque ? 3 : 2);
    palette[3] = opaque ? color_between(palette[0], palette[1], 2, 3) : (ez_color){0};
}

static uint8_t dxt5_alpha(const uint8_t *block, int texel) {
    int code = (int)(little_endian(block + 2, 6) >> 3 * texel & 7);
    if (code < 2) {
        return block[code];
    }
    int steps = block[0] > block[1] ? 7 : 5;
    if (code > steps) {
        return code == 6 ? 0 : 255;
    }
    return between(block[0], block[1], code - 1, steps);
}

void ezgl_decode_dxt(ez_surface_format format, int width, int height, const uint8_t *blocks,
                     ez_color *texels) {
    size_t block_size = ez_format_size(format, 4, 4, 1);
    for (int top = 0; top < height; top += 4) {
        for (int left = 0; left < width; left += 4, blocks += block_size) {
            const uint8_t *colors = blocks + block_size - 8;
            ez_color palette[4];
            decode_palette(format, colors, palette);
            for (int y = 0; y < min_int(4, height - top); y++) {
                for (int x = 0; x < min_int(4, width - left); x++) {
                    ez_color *texel = &texels[(top + y) * width + left + x];
                    *texel = palette[colors[4 + y] >> 2 * x & 3];
                    if (format == EZ_FORMAT_DXT3) {
                        texel->a = 17 * (little_endian(blocks + 2 * y, 2) >> 4 * x & 15);
                    } else if (format == EZ_FORMAT_DXT5) {
                        texel->a = dxt5_alpha(blocks, 4 * y + x);
                    }
                }
            }
        }
    }
}
