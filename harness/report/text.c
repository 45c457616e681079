#include "report/text.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

/* Nearly all text is names, which need no escaping in any format. */
static bool is_plain(const char *text) {
    for (; *text; text++) {
        char c = *text;
        if (c < ' ' || c > '~' || c == '"' || c == '\'' || c == '\\' || c == '&' || c == '<' ||
            c == '>') {
            return false;
        }
    }
    return true;
}

static char *make_printable(const char *text) {
    GString *printable = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool control = g_unichar_iscntrl(c) && c != '\n' && c != '\t';
        if (c != '\r' || at[1] != '\n') {
            g_string_append_unichar(printable, control || c == 0xFFFE || c == 0xFFFF ? 0xFFFD : c);
        }
    }
    return g_string_free(printable, false);
}

void append_printable(GString *into, const char *text) {
    g_autofree char *printable = make_printable(text);
    g_string_append(into, printable);
}

void append_indented(GString *into, const char *indent, const char *text) {
    g_autofree char *printable = make_printable(text);
    for (const char *line = printable; *line;) {
        size_t length = strcspn(line, "\n");
        g_string_append(into, indent);
        g_string_append_len(into, line, length);
        g_string_append_c(into, '\n');
        line += length + (line[length] != '\0');
    }
}

void append_xml(GString *into, const char *text) {
    if (text && is_plain(text)) {
        g_string_append(into, text);
        return;
    }
    g_autofree char *printable = make_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(into, escaped);
}

void append_markdown(GString *into, const char *text) {
    g_autofree char *printable = make_printable(text);
    for (const char *at = printable; *at; at++) {
        bool inside_word = at > printable && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<>|&~#!$:@", *at) || (*at == '_' && !inside_word)) {
            g_string_append_c(into, '\\');
        }
        g_string_append_c(into, *at == '\n' ? ' ' : *at);
    }
}

static int append_dumped(const char *bytes, size_t size, void *into) {
    g_string_append_len(into, bytes, size);
    return 0;
}

void append_json(GString *into, const char *text) {
    if (!text || is_plain(text)) {
        g_string_append_c(into, '"');
        g_string_append(into, text ? text : "");
        g_string_append_c(into, '"');
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_t *string = json_string_nocheck(valid);
    json_dump_callback(string, append_dumped, into, JSON_ENCODE_ANY);
    json_decref(string);
}

void append_seconds(GString *into, double seconds) {
    guint64 micro = seconds > 0 ? MIN(seconds, 1e9) * 1e6 + 0.5 : 0;
    char digits[24], *first = digits + sizeof digits;
    for (int place = 0; place < 7 || micro; place++, micro /= 10) {
        if (place == 6) {
            *--first = '.';
        }
        *--first = '0' + micro % 10;
    }
    g_string_append_len(into, first, digits + sizeof digits - first);
}
