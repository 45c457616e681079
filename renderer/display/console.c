#include "internal.h"

#include <string.h>

enum {
    GX_TILE_WIDTH = 8,
    GX_TILE_HEIGHT = 4,
    GX_OPAQUE = 0x8000,
    PSP_MIN_STRIDE = 8,
};

static int round_up(int value, int step) {
    return (value + step - 1) / step * step;
}

static ez_size padded_size(ezd_console console, ez_size size) {
    if (console == EZD_CONSOLE_GX) {
        return (ez_size){round_up(size.width, GX_TILE_WIDTH),
                         round_up(size.height, GX_TILE_HEIGHT)};
    }
    int stride = console == EZD_CONSOLE_PSP ? PSP_MIN_STRIDE : size.width;
    while (stride < size.width) {
        stride *= 2;
    }
    return (ez_size){stride, size.height};
}

static int texel_offset(ezd_console console, int stride, int x, int y) {
    if (console != EZD_CONSOLE_GX) {
        return y * stride + x;
    }
    int column = x % GX_TILE_WIDTH;
    int row = y % GX_TILE_HEIGHT;
    return (y - row) * stride + (x - column) * GX_TILE_HEIGHT + row * GX_TILE_WIDTH + column;
}

ez_status ezd_encoded_palette_size(ezd_console console, size_t *bytes) {
    REQUIRE_RANGE(console, EZD_CONSOLE_NONE, EZD_CONSOLE_GX, "no such console");
    *bytes = EZD_PALETTE_SIZE * (console == EZD_CONSOLE_GX ? sizeof(uint16_t) : sizeof(ez_color));
    return DONE;
}

ez_status ezd_encoded_indices_size(ezd_console console, ez_size size, size_t *bytes) {
    REQUIRE_RANGE(console, EZD_CONSOLE_NONE, EZD_CONSOLE_GX, "no such console");
    REQUIRE_RANGE(size.width, 1, EZD_MAX_ENCODED_SIDE, "the width must be from 1 to 4096");
    REQUIRE_RANGE(size.height, 1, EZD_MAX_ENCODED_SIDE, "the height must be from 1 to 4096");
    ez_size padded = padded_size(console, size);
    *bytes = (size_t)padded.width * padded.height;
    return DONE;
}

static ez_status convert_indices(ezd_console console, ez_size size, size_t bytes, bool encode,
                                 const uint8_t *from, uint8_t *to) {
    size_t needed;
    EZ_TRY(ezd_encoded_indices_size(console, size, &needed));
    REQUIRE(bytes == needed, EZ_ARGUMENT, "the encoded indices have another size");
    if (encode) {
        memset(to, 0, bytes);
    }
    int stride = padded_size(console, size).width;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            int plain = y * size.width + x;
            int encoded = texel_offset(console, stride, x, y);
            to[encode ? encoded : plain] = from[encode ? plain : encoded];
        }
    }
    return DONE;
}

ez_status ezd_encode_indices(ezd_console console, ez_size size, const uint8_t *indices,
                             uint8_t *encoded, size_t bytes) {
    return convert_indices(console, size, bytes, true, indices, encoded);
}

ez_status ezd_decode_indices(ezd_console console, ez_size size, const uint8_t *encoded,
                             size_t bytes, uint8_t *indices) {
    return convert_indices(console, size, bytes, false, encoded, indices);
}

static unsigned to_rgb5a3(ez_color color) {
    if (color.a == 255) {
        return GX_OPAQUE | (color.r >> 3) << 10 | (color.g >> 3) << 5 | color.b >> 3;
    }
    return (color.a >> 5) << 12 | (color.r >> 4) << 8 | (color.g >> 4) << 4 | color.b >> 4;
}

/* The field of `bits` bits at `shift`, repeated until it fills a byte. */
static uint8_t widen(unsigned packed, int shift, int bits) {
    uint8_t top = packed >> shift << (8 - bits);
    return top | top >> bits | top >> 2 * bits;
}

static ez_color from_rgb5a3(unsigned packed) {
    if (packed & GX_OPAQUE) {
        return (ez_color){widen(packed, 10, 5), widen(packed, 5, 5), widen(packed, 0, 5), 255};
    }
    return (ez_color){widen(packed, 8, 4), widen(packed, 4, 4), widen(packed, 0, 4),
                      widen(packed, 12, 3)};
}

static ez_status check_palette(ezd_console console, size_t bytes) {
    size_t needed;
    EZ_TRY(ezd_encoded_palette_size(console, &needed));
    REQUIRE(bytes == needed, EZ_ARGUMENT, "the encoded palette has another size");
    return DONE;
}

/* Little-endian ABGR8888 lies in memory as R, G, B, A: it is an ez_color. */
ez_status ezd_encode_palette(ezd_console console, const ez_color colors[EZD_PALETTE_SIZE],
                             uint8_t *encoded, size_t bytes) {
    EZ_TRY(check_palette(console, bytes));
    if (console != EZD_CONSOLE_GX) {
        memcpy(encoded, colors, bytes);
        return DONE;
    }
    for (int i = 0; i < EZD_PALETTE_SIZE; i++) {
        unsigned packed = to_rgb5a3(colors[i]);
        encoded[2 * i] = packed >> 8;
        encoded[2 * i + 1] = packed;
    }
    return DONE;
}

ez_status ezd_decode_palette(ezd_console console, const uint8_t *encoded, size_t bytes,
                             ez_color colors[EZD_PALETTE_SIZE]) {
    EZ_TRY(check_palette(console, bytes));
    if (console != EZD_CONSOLE_GX) {
        memcpy(colors, encoded, bytes);
        return DONE;
    }
    for (int i = 0; i < EZD_PALETTE_SIZE; i++) {
        colors[i] = from_rgb5a3(encoded[2 * i] << 8 | encoded[2 * i + 1]);
    }
    return DONE;
}
