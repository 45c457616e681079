/* DATA values: numbers packed as bytes. */
#include "script/parser.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t size;
    long long min, max; /* both 0 for floats */
} number_type;

static const number_type types[] = {
    {"u8", 1, 0, UINT8_MAX},   {"s8", 1, INT8_MIN, INT8_MAX},
    {"u16", 2, 0, UINT16_MAX}, {"s16", 2, INT16_MIN, INT16_MAX},
    {"u32", 4, 0, UINT32_MAX}, {"f16", 2, 0, 0},
    {"f32", 4, 0, 0},
};

/* Rounds to the nearest half, ties to even. */
static uint32_t half_bits(float value) {
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    float magnitude = fabsf(value);
    if (isnan(value) || magnitude >= 65520) {
        return sign | (isnan(value) ? 0x7e00 : 0x7c00);
    }
    int exponent = magnitude < 0x1p-14f ? -14 : ilogbf(magnitude);
    /* A carry out of the mantissa lands in the exponent, where it belongs. */
    return sign | (uint32_t)(((exponent + 14) << 10) + lrintf(ldexpf(magnitude, 10 - exponent)));
}

static bool add_number(script *parsed, const number_type *type, span text) {
    uint32_t bits;
    if (type->max) {
        long long whole;
        if (!parse_integer(parsed, text, type->min, type->max, &whole)) {
            return false;
        }
        bits = (uint32_t)whole;
    } else {
        float real = 0;
        if (!parse_float(parsed, text, &real)) {
            return false;
        }
        memcpy(&bits, &real, sizeof bits);
        bits = type->size == 2 ? half_bits(real) : bits;
    }
    uint8_t *bytes = buffer_extend(&parsed->scratch, type->size);
    for (size_t i = 0; i < type->size; i++) {
        bytes[i] = (uint8_t)(bits >> (8 * i));
    }
    return true;
}

static int hex_digit(char c) {
    int letter = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

static bool add_hex(script *parsed, span text) {
    uint8_t *bytes = buffer_extend(&parsed->scratch, text.length / 2);
    for (size_t i = 0; i < text.length; i += 2) {
        int high = hex_digit(text.start[i]);
        int low = i + 1 < text.length ? hex_digit(text.start[i + 1]) : -1;
        if (high < 0 || low < 0) {
            return parser_fail(parsed, "'%.*s' is not pairs of hex digits", SPAN_TEXT(text));
        }
        bytes[i / 2] = (uint8_t)(high << 4 | low);
    }
    return true;
}

static const number_type *find_type(span name) {
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (span_is(name, types[i].name)) {
            return &types[i];
        }
    }
    return NULL;
}

bool script_parse_data(script *parsed, const char *text, size_t length, script_data *data) {
    const number_type *type = &types[0];
    buffer_truncate(&parsed->scratch, 0);
    for (span rest = items_of((span){text, length}), item; next_item(&rest, ',', &item);) {
        span prefix, number = item;
        next_item(&number, ':', &prefix);
        bool added;
        if (!number.start) {
            added = add_number(parsed, type, item);
        } else if (span_is(prefix, "hex")) {
            added = add_hex(parsed, number);
        } else {
            type = find_type(prefix);
            added =
                type ? add_number(parsed, type, number)
                     : parser_fail(parsed, "'%.*s' is not u8, s8, u16, s16, u32, f16, f32 or hex",
                                   SPAN_TEXT(prefix));
        }
        if (!added) {
            return false;
        }
    }
    *data = (script_data){parser_keep(parsed, parsed->scratch.data, parsed->scratch.size),
                          parsed->scratch.size};
    return true;
}
