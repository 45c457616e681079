/* Pieces of text that are not NUL-terminated. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} span;

/* For "%.*s": enough of a span to recognise it. */
#define SPAN_TEXT(text) (int)((text).length < 60 ? (text).length : 60), (text).start

static inline span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static inline bool span_is(span text, const char *word) {
    return text.length == strlen(word) && (!text.length || !memcmp(text.start, word, text.length));
}

/* Takes the text up to the next `separator` off `rest`. False when nothing is left, which `rest`
 * marks with a NULL start, so that "1," has a second, empty item. */
static inline bool next_item(span *rest, char separator, span *item) {
    *item = *rest;
    if (!rest->start) {
        return false;
    }
    /* Most items are a few characters, where a loop beats the call to memchr. */
    size_t at = 0;
    while (at < rest->length && rest->start[at] != separator) {
        at++;
    }
    item->length = at;
    *rest = at < rest->length ? (span){rest->start + at + 1, rest->length - at - 1} : (span){0};
    return true;
}

/* Takes the next word off `rest`, however many spaces come first. */
static inline bool next_word(span *rest, span *word) {
    while (next_item(rest, ' ', word)) {
        if (word->length) {
            return true;
        }
    }
    *word = span_of("");
    return false;
}

/* Whether `word` is one of the space-separated words of `list`. */
static inline bool list_has_word(const char *list, const char *word) {
    for (span rest = span_of(list), candidate; next_word(&rest, &candidate);) {
        if (span_is(candidate, word)) {
            return true;
        }
    }
    return false;
}

/* For next_item: empty text has no items, rather than one that is empty. */
static inline span items_of(span text) {
    return text.length ? text : (span){0};
}
