/* Small numeric helpers. */
#pragma once

#include <easygl/buffer.h>
#include <string.h>

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline bool is_power_of_two(int value) {
    return (value & (value - 1)) == 0;
}

static inline bool has_bit(uint32_t bits, unsigned index) {
    return bits >> index & 1;
}

/* Bits `first` to `last`, inclusive. */
#define BIT_RANGE(first, last) ((2U << (last)) - (1U << (first)))

/* Whether `length` items from `start` lie within `limit` items. */
static inline bool span_fits(int64_t start, int64_t length, int64_t limit) {
    return start >= 0 && length >= 0 && start + length <= limit;
}

static inline ez_vec4 color_to_vec4(ez_color color) {
    return (ez_vec4){color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F};
}

static inline int index_size(ez_index_format format) {
    return format == EZ_INDEX_32 ? 4 : 2;
}

/* The array may be at any alignment. */
static inline uint32_t index_at(const uint8_t *indices, ez_index_format format, int position) {
    if (format == EZ_INDEX_32) {
        uint32_t wide;
        memcpy(&wide, indices + position * sizeof wide, sizeof wide);
        return wide;
    }
    uint16_t narrow;
    memcpy(&narrow, indices + position * sizeof narrow, sizeof narrow);
    return narrow;
}
