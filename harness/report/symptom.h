/* How one cell fails, as far as its findings tell. They are read as text, since that is all that a
 * stored run has. */
#pragma once

#include "report/results.h"

typedef struct {
    cause_kind kind;
    /* The start of a sentence, such as "The picture is wrong". From results_text. */
    const char *phrase;
    /* Cells that have the same key fail for one reason, whatever their rules. NULL if the symptom
     * says too little for that. From results_text. */
    const char *key;
    /* The diagnosis of the picture, such as "upside down", or NULL. From results_text. */
    const char *looks;
    /* What the first wrong pixel holds, such as "0,0,0,255", or NULL. From results_text. */
    const char *wrong_colour;
    /* The error came from a call that should have been refused. */
    bool follows_wrong_call;
    /* The key says when the case fails, as in a variation, and several faults may share it. */
    bool is_key_loose;
    /* The GL function in which the guard found a fault, or NULL. From results_text. */
    const char *gl_function;
    /* Most cells of a column have this symptom, whatever their cases do. Set by the grouping. */
    bool is_pervasive;
} symptom;

symptom symptom_of(results *run, const result_cell *cell);

/* The symptom of the first finding that does not have this key. False if there is none. */
bool symptom_behind(results *run, const result_cell *cell, const char *key, symptom *found);

/* Whether a diagnosis points to one reason, and does not only say where the picture is wrong. */
bool looks_are_telling(const char *looks);

/* The same for diagnoses that one fault may have. From results_text. */
const char *looks_key(results *run, const char *looks);
