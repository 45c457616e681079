#include "judge/wire.h"

parse_result take_line(const char *bytes, size_t size, size_t *offset, span *line, GError **error) {
    size_t available = MIN(size - *offset, PROTOCOL_MAX_LINE + 1);
    if (available == 0) {
        return PARSE_NEEDS_MORE;
    }
    const char *start = bytes + *offset;
    const char *end = memchr(start, '\n', available);
    if (!end) {
        return available > PROTOCOL_MAX_LINE
                   ? broken_line(error, "a line over 64 KiB", (span){start, available})
                   : PARSE_NEEDS_MORE;
    }
    *offset += (size_t)(end - start) + 1;
    *line = (span){start, (size_t)(end - start) - (end > start && end[-1] == '\r')};
    return PARSE_DONE;
}

char *printable_text(span text) {
    char *copy = g_utf8_make_valid(text.length ? text.start : "", (gssize)text.length);
    for (char *at = copy; *at; at++) {
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    }
    return copy;
}

parse_result broken_line(GError **error, const char *problem, span line) {
    g_autofree char *start = printable_text((span){line.start, MIN(line.length, 80)});
    g_set_error(error, PROTOCOL_ERROR, 0, "the player sent %s: \"%s\"", problem, start);
    return PARSE_BROKEN;
}
