/* Lists of rows, traits or features, each a GArray of guint. */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline GArray *new_numbers(void) {
    return g_array_new(false, false, sizeof(guint));
}

static inline guint number_at(const GArray *numbers, guint index) {
    return g_array_index(numbers, guint, index);
}

/* Puts them in ascending order, and keeps repeats. */
void numbers_sort(GArray *numbers);

bool numbers_have(const GArray *ascending, guint number);
