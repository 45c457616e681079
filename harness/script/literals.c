/* Numbers and text, to and from their spelling in a script. */
#include "script/parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A double holds this many decimal digits exactly. */
enum {
    EXACT_DIGITS = 15
};

/* Reads plain decimals such as -12.5, which are nearly all that scripts hold, as digits / scale. */
static bool read_decimal(span text, long long *digits, long long *scale) {
    bool negative = text.length && text.start[0] == '-';
    bool fraction = false;
    int count = 0;
    *digits = 0;
    *scale = 1;
    for (size_t i = negative; i < text.length; i++) {
        char c = text.start[i];
        if (c == '.' && !fraction) {
            fraction = true;
        } else if (c >= '0' && c <= '9' && count++ < EXACT_DIGITS) {
            *digits = *digits * 10 + (c - '0');
            *scale *= fraction ? 10 : 1;
        } else {
            return false;
        }
    }
    *digits = negative ? -*digits : *digits;
    return count > 0;
}

bool parse_integer(script *parsed, span text, long long min, long long max, long long *value) {
    long long scale;
    if (!read_decimal(text, value, &scale) || scale != 1 || *value < min || *value > max) {
        return parser_fail(parsed, "'%.*s' is not a whole number from %lld to %lld",
                           SPAN_TEXT(text), min, max);
    }
    return true;
}

bool parse_float(script *parsed, span text, float *value) {
    long long digits, scale;
    if (read_decimal(text, &digits, &scale)) {
        *value = copysignf((float)((double)digits / (double)scale), text.start[0] == '-' ? -1 : 1);
        return true;
    }
    char copy[64] = "";
    char *end = copy;
    if (text.length && text.length < sizeof copy) {
        memcpy(copy, text.start, text.length);
        *value = (float)strtod(copy, &end);
    }
    if (end == copy || end != copy + text.length) {
        return parser_fail(parsed, "'%.*s' is not a number", SPAN_TEXT(text));
    }
    return true;
}

/* Writes `value` with up to nine decimals, if that is enough to get the same float back. */
static bool write_decimal(buffer *line, double value) {
    long long scale = 1;
    for (int decimals = 1; decimals <= 9; decimals++) {
        scale *= 10;
        long long digits = llround(fabs(value) * (double)scale);
        if ((float)((double)digits / (double)scale) == (float)fabs(value)) {
            buffer_add(line, "-", value < 0);
            buffer_add_int(line, digits / scale);
            size_t point = line->size;
            buffer_add_int(line, scale + digits % scale); /* the leading 1 keeps the zeros */
            line->data[point] = '.';
            return true;
        }
    }
    return false;
}

void script_write_number(buffer *line, double value) {
    if (isnan(value)) {
        buffer_add_text(line, "nan");
    } else if (fabs(value) < 1e15 && value == floor(value)) {
        buffer_add_int(line, (long long)value);
    } else if (fabs(value) >= 1e5 || !write_decimal(line, value)) {
        buffer_format(line, "%.9g", (double)(float)value);
    }
}

static const char plain_characters[] = "\\\"\n\r\t";
static const char escaped_characters[] = "\\\"nrt";

void script_write_text(buffer *line, const char *text, size_t length) {
    buffer_add(line, "\"", 1);
    for (size_t i = 0; i < length; i++) {
        const char *special = text[i] ? strchr(plain_characters, text[i]) : NULL;
        buffer_add(line, "\\", special != NULL);
        buffer_add(line, special ? &escaped_characters[special - plain_characters] : &text[i], 1);
    }
    buffer_add(line, "\"", 1);
}

bool parse_text(script *parsed, span *rest, const char **text) {
    if (!rest->length || rest->start[0] != '"') {
        return parser_fail(parsed, "'%.*s' is not text in double quotes", SPAN_TEXT(*rest));
    }
    size_t start = parsed->scratch.size;
    size_t at = 1;
    for (; at < rest->length && rest->start[at] != '"'; at++) {
        const char *character = &rest->start[at];
        if (*character == '\\' && ++at < rest->length) {
            const char *escape =
                rest->start[at] ? strchr(escaped_characters, rest->start[at]) : NULL;
            character = escape ? &plain_characters[escape - escaped_characters] : "";
        }
        if (*character == '\0') {
            return parser_fail(parsed, "the text holds a NUL or an unknown escape");
        }
        buffer_add(&parsed->scratch, character, 1);
    }
    if (at >= rest->length) {
        return parser_fail(parsed, "the text has no closing quote");
    }
    buffer_add(&parsed->scratch, "", 1);
    *text = parser_keep(parsed, parsed->scratch.data + start, parsed->scratch.size - start);
    buffer_truncate(&parsed->scratch, start);
    *rest = (span){rest->start + at + 1, rest->length - at - 1};
    return true;
}
