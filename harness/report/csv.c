/* results.csv, as deqp-runner writes it: name,Status,seconds, sorted by name, with no header. */
#include "report/formats.h"
#include "report/overview.h"
#include "report/report.h"
#include "report/text.h"

#include <string.h>

typedef struct {
    const char *name;
    const result_cell *cell;
} named_cell;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const named_cell *)a)->name, ((const named_cell *)b)->name);
}

static void append_field(GString *into, const char *text) {
    /* The apostrophe keeps a spreadsheet from taking the name for a formula. */
    bool formula = *text && strchr("=+-@\t\r", *text);
    if (!formula && !strpbrk(text, ",\"\r\n")) {
        g_string_append(into, text);
        return;
    }
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(into, "\"%s%s\"", formula ? "'" : "", quoted->str);
}

void append_csv_row(GString *into, const char *name, const result_cell *cell) {
    append_field(into, name);
    g_string_append_c(into, ',');
    append_status(into, cell);
    g_string_append_c(into, ',');
    append_seconds(into, cell->seconds);
    g_string_append_c(into, '\n');
}

void write_csv(GString *into, const report_input *input) {
    const results *run = input->run;
    g_autoptr(GStringChunk) names = g_string_chunk_new(64 << 10);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(named_cell));
    for (guint i = 0; i < run->cases->len; i++) {
        const result_case *row = results_case(run, i);
        for (guint column = 0; column < run->columns->len; column++) {
            if (row->cells[column].status != STATUS_NONE) {
                g_string_append_c(g_string_assign(name, row->name), '@');
                g_string_append(name, input->labels[column]);
                named_cell added = {g_string_chunk_insert(names, name->str), &row->cells[column]};
                g_array_append_val(cells, added);
            }
        }
    }
    g_array_sort(cells, compare_names);
    for (guint i = 0; i < cells->len; i++) {
        const named_cell *line = &g_array_index(cells, named_cell, i);
        append_csv_row(into, line->name, line->cell);
    }
}
