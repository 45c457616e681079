#include "report/numbers.h"

static int ascending(const void *a, const void *b) {
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

void numbers_sort(GArray *numbers) {
    g_array_sort(numbers, ascending);
}

bool numbers_have(const GArray *ascending, guint number) {
    guint low = 0, high = ascending->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (number_at(ascending, middle) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < ascending->len && number_at(ascending, low) == number;
}
