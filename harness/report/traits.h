/* What a case does, as a set of short texts that cases can be compared by:
 *
 *   clear                        it uses the verb
 *   clear depth                  with this field, at a value other than its default
 *   blend source=One             with this named value or small whole number
 *   draw_indexed base_vertex<0   with a negative number; likewise >1, for fractions
 *   format=Rg32                  any of those in any verb
 *   clear under write            it clears while a state has that field; likewise set_targets
 *   detour                       it returns from a target and reads the back buffer uncleared
 *   expects 68,34,136,255        it expects this colour
 */
#pragma once

#include "report/results.h"

#define TRAIT_COLOUR "expects "

static inline bool trait_is_colour(const char *trait) {
    return g_str_has_prefix(trait, TRAIT_COLOUR);
}

/* Gives `row` the traits of a plan, besides those that it has. */
void traits_keep(results *run, result_case *row, const case_plan *plan);

/* The same, from a case of another run. */
void traits_copy(results *run, result_case *row, const results *from_run, const result_case *from);

/* The place of this text in `run->traits`, where it is added if it is new. */
guint traits_number(results *run, const char *text);

/* Sorts `run->traits`, so that nothing depends on the order in which the cases were played. */
void traits_renumber(results *run);

/* Puts a case's traits in order, without repeats. */
void traits_sort(GArray *traits);
