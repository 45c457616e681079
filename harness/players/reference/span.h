/* The reference computes each quantity twice at once: the value that Direct3D 9's rules give, and
 * the range that a right renderer may reach. docs/goldens.md derives the ranges. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* One step of an 8-bit channel. */
#define BYTE_STEP (1.0 / 255)

/* The relative error of a short run of 32-bit float operations. */
#define FLOAT_ERROR 0x1p-21

typedef struct {
    double value, low, high;
} span;

typedef struct {
    span channel[4];
} color_span;

/* A test's result by the rules, and the results that a right renderer may get. */
typedef struct {
    bool value, may_hold, may_fail;
} truth;

/* Unlike fmin and fmax these compile to one instruction. A NaN in `a` gives `b`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double saturate(double value) {
    return clamp(value, 0, 1);
}

static inline truth certainly(bool value) {
    return (truth){value, value, !value};
}

static inline truth truth_not(truth a) {
    return (truth){!a.value, a.may_fail, a.may_hold};
}

static inline truth truth_and(truth a, truth b) {
    return (truth){a.value && b.value, a.may_hold && b.may_hold, a.may_fail || b.may_fail};
}

static inline span exactly(double value) {
    return (span){value, value, value};
}

static inline bool span_is(span a, double value) {
    return a.low == value && a.high == value;
}

/* `a`, allowed to be anything that `b` may be. */
static inline span span_allow(span a, span b) {
    return (span){a.value, lesser(a.low, b.low), greater(a.high, b.high)};
}

static inline span span_widen(span a, double error) {
    return (span){a.value, a.low - error, a.high + error};
}

static inline span span_clamp(span a, double low, double high) {
    return (span){clamp(a.value, low, high), clamp(a.low, low, high), clamp(a.high, low, high)};
}

static inline span span_add(span a, span b) {
    return (span){a.value + b.value, a.low + b.low, a.high + b.high};
}

static inline span span_subtract(span a, span b) {
    return (span){a.value - b.value, a.low - b.high, a.high - b.low};
}

static inline span span_multiply(span a, span b) {
    const double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    return (span){a.value * b.value, lesser(lesser(p, q), lesser(r, s)),
                  greater(greater(p, q), greater(r, s))};
}

static inline span span_lesser(span a, span b) {
    return (span){lesser(a.value, b.value), lesser(a.low, b.low), lesser(a.high, b.high)};
}

static inline span span_greater(span a, span b) {
    return (span){greater(a.value, b.value), greater(a.low, b.low), greater(a.high, b.high)};
}

/* From `a` to `b` by `weight`, which lies in [0, 1]. */
static inline span span_mix(span a, span b, span weight) {
    const double low = b.low - a.low, high = b.high - a.high;
    return (span){a.value + (b.value - a.value) * weight.value,
                  a.low + lesser(low * weight.low, low * weight.high),
                  a.high + greater(high * weight.low, high * weight.high)};
}

static inline truth span_below(span a, double limit) {
    return (truth){a.value < limit, a.low < limit, a.high >= limit};
}

static inline color_span color_exactly(const double *rgba) {
    return (color_span){{exactly(rgba[0]), exactly(rgba[1]), exactly(rgba[2]), exactly(rgba[3])}};
}

static inline void color_allow(color_span *color, const color_span *other) {
    for (int c = 0; c < 4; c++) {
        color->channel[c] = span_allow(color->channel[c], other->channel[c]);
    }
}
