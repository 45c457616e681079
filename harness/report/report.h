/* The folder of reports: results.json, results.csv, junit.xml, matrix.md, index.html and images/.
 * A cell is named CASE@PROFILE there, or CASE@PROFILE/DRIVER when the run has several drivers. */
#pragma once

#include "report/results.h"

/* Call before a run. Makes `folder`, fails if it cannot be written, and deletes the reports and
 * pictures that glconform left there, so that a killed run cannot pass for the one before it. */
bool report_prepare(const char *folder, GError **error);

/* Copies the signature and findings of a verdict into `failure`, and writes their pictures below
 * `folder`. Safe on any thread. */
bool report_keep_verdict(const char *folder, const char *case_name, const result_column *column,
                         const verdict *judged, result_failure *failure, GError **error);

/* Writes the five reports, each atomically. It may be called again as a run goes on. With
 * `earlier`, which may be NULL, the page and matrix.md show what changed since that run. */
bool report_write(const results *run, const results *earlier, const char *folder, GError **error);

/* Reads a results.json of any version so far. `path` is the file or its folder. */
results *report_read(const char *path, GError **error);

/* Copies the pictures of `run` from one report's folder to another's. One that is missing is left
 * out: a CI job may have kept results.json alone. */
bool report_copy_pictures(const results *run, const char *from, const char *to, GError **error);

/* Appends a line of results.csv. `name` is the case's, then @, then one of column_labels. */
void append_csv_row(GString *into, const char *name, const result_cell *cell);
