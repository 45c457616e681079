/* Joins groups by the shortest description. A group that stands alone costs the bits that name its
 * rule among all rules. Groups that are joined cost those once, and then the bits that name a
 * condition which all their cases meet, and that excuse each rule whose cases meet it and pass. So
 * a run with many faults needs a sharp condition to join two groups, and a run with few a loose
 * one. docs/causes.md says how the result is measured. */
#include "report/groups.h"

#include <math.h>
#include <stdlib.h>

static const double term_bits = 3;             /* what each term of a condition costs */
static const double most_bits_within_rule = 4; /* since the cases of one rule are much alike */
static const double excuse_weight = 0.7;       /* since rules are alike too */
static const double unlike_bits = 3;           /* against another symptom, or other profiles */
static const double like_profiles_bits = 3;    /* for sparing the same profiles */
/* Cases under a condition must fail this many times as often as all do, within these shares. */
static const double least_lift = 5, lowest_share = 0.05, sharp_share = 0.5, highest_share = 0.75;

enum {
    MOST_CANDIDATES = 64, /* the bits of a mask */
    FIRST_TERMS_TRIED = 4,
    /* The search from one group reads every passing case and group, so large runs get fewer. */
    SEARCH_BUDGET = 500000,
    FEWEST_SEARCHES = 8
};

typedef struct {
    grouping *all;
    double rule_bits;   /* what a group costs that stands alone */
    double least_share; /* of the cases that meet a condition, this many must fail */
    double *log_factorials;

    /* The search from one group. A mask has one bit for each candidate. */
    const cell_group *anchor;
    guint candidates[MOST_CANDIDATES], candidate_count;
    uint64_t *row_masks, *group_masks;
    guint *passing_of; /* for each rule, under the condition being tried; otherwise zeros */
    GArray *rules_seen;
} search;

typedef struct {
    condition shared;
    uint64_t mask;
    double gain;  /* of the joined group over all its parts */
    double worth; /* less the gain that its members had; not above 0 if they should stay apart */
} proposal;

static const cell_group *group_at(const search *in, guint index) {
    return in->all->groups->pdata[index];
}

/* The bits that say which `some` of `some + others` things are meant. */
static double choice_bits(const search *in, guint some, guint others) {
    return in->log_factorials[some + others] - in->log_factorials[some] -
           in->log_factorials[others];
}

double group_likeness(const cell_group *anchor, const cell_group *group) {
    if (group == anchor) {
        return 0;
    }
    bool unlike = group->seen.kind != anchor->seen.kind || group->seen.key != anchor->seen.key;
    uint64_t spared = group->passes_on & ~group->fails_on;
    uint64_t anchor_spared = anchor->passes_on & ~anchor->fails_on;
    unlike |= (spared & anchor->fails_on) || (anchor_spared & group->fails_on);
    /* Each text of an error is worth reading, so it never disappears under another symptom. */
    bool is_error =
        group->seen.key && group->seen.kind != CAUSE_REFUSAL && !group->seen.is_key_loose;
    if (is_error || anchor->seen.is_pervasive || anchor->seen.kind == CAUSE_GATE ||
        !(group->fails_on & anchor->fails_on)) {
        return -INFINITY;
    }
    return unlike ? -unlike_bits : spared & anchor_spared ? like_profiles_bits : 0;
}

/* A run with many faults is likelier to have two that show in different ways than one. */
static double likeness(const search *in, const cell_group *group) {
    double bits = group_likeness(in->anchor, group);
    return bits < 0 && in->rule_bits < 2 * unlike_bits ? -INFINITY : bits;
}

static int rarest_first(const void *a, const void *b, void *all) {
    return (int)passing_with(all, *(const guint *)a) - (int)passing_with(all, *(const guint *)b);
}

static void aim_at(search *in, guint anchor) {
    grouping *all = in->all;
    in->anchor = group_at(in, anchor);
    g_autoptr(GArray) features = g_array_copy(in->anchor->common);
    /* The words of a name say what a case is like, and not what it does. */
    while (features->len > 0 &&
           number_at(features, features->len - 1) >= first_word_feature(&all->features)) {
        g_array_set_size(features, features->len - 1);
    }
    g_array_sort_with_data(features, rarest_first, all);
    in->candidate_count = MIN(features->len, MOST_CANDIDATES);
    g_autofree uint64_t *bit_of = g_new0(uint64_t, all->features.count);
    memset(in->row_masks, 0, all->run->cases->len * sizeof *in->row_masks);
    for (guint i = 0; i < in->candidate_count; i++) {
        guint feature = in->candidates[i] = number_at(features, i);
        bit_of[feature] = UINT64_C(1) << i;
        for (guint k = 0; k < passing_with(all, feature); k++) {
            in->row_masks[number_at(all->passing[feature], k)] |= bit_of[feature];
        }
    }
    for (guint i = 0; i < all->groups->len; i++) {
        const cell_group *group = group_at(in, i);
        guint count = group && isfinite(likeness(in, group)) ? group->common->len : 0;
        in->group_masks[i] = 0;
        for (guint k = 0; k < count; k++) {
            in->group_masks[i] |= bit_of[number_at(group->common, k)];
        }
    }
}

static bool is_member(const search *in, guint group, uint64_t mask) {
    return (in->group_masks[group] & mask) == mask;
}

/* Fills `passing_of` and `rules_seen`, and returns how many passing cases meet the mask. */
static guint tally_passes(search *in, uint64_t mask) {
    guint rarest = in->candidates[__builtin_ctzll(mask)], count = 0;
    for (guint i = 0; i < passing_with(in->all, rarest); i++) {
        guint row = number_at(in->all->passing[rarest], i), rule = rule_of(in->all, row);
        if ((in->row_masks[row] & mask) == mask) {
            count++;
            if (in->passing_of[rule]++ == 0) {
                g_array_append_val(in->rules_seen, rule);
            }
        }
    }
    return count;
}

/* A member that the condition also tells from the passing cases of its rule is the likelier. */
static double member_bits(const search *in, const cell_group *group) {
    double bits = likeness(in, group);
    for (guint i = 0; i < group->parts->len; i++) {
        group_part part = g_array_index(group->parts, group_part, i);
        double within = choice_bits(in, part.failing, in->all->passing_of[part.rule]) -
                        choice_bits(in, part.failing, in->passing_of[part.rule]);
        bits += in->rule_bits + MIN(within, most_bits_within_rule);
    }
    return bits;
}

/* Empties the tally, and returns how many of its rules no member has. */
static guint count_excused_rules(search *in, uint64_t mask) {
    for (guint i = 0; i < in->all->groups->len; i++) {
        for (guint k = 0; is_member(in, i, mask) && k < group_at(in, i)->parts->len; k++) {
            in->passing_of[g_array_index(group_at(in, i)->parts, group_part, k).rule] = 0;
        }
    }
    guint count = 0;
    for (guint i = 0; i < in->rules_seen->len; i++) {
        count += in->passing_of[number_at(in->rules_seen, i)] > 0;
        in->passing_of[number_at(in->rules_seen, i)] = 0;
    }
    g_array_set_size(in->rules_seen, 0);
    return count;
}

/* One under which too few cases fail is still ranked, since a second term may mend it. */
static proposal weigh(search *in, uint64_t mask) {
    proposal made = {.mask = mask, .worth = -INFINITY};
    guint members = 0, parts = 0, failing = 0;
    for (guint i = 0; i < in->all->groups->len; i++) {
        members += is_member(in, i, mask);
    }
    if (members < 2) {
        return made;
    }
    for (uint64_t rest = mask; rest; rest &= rest - 1) {
        made.shared.terms[made.shared.count++] = in->candidates[__builtin_ctzll(rest)];
    }
    guint passing = tally_passes(in, mask);
    double had = 0;
    made.gain = -term_bits * made.shared.count - in->rule_bits;
    for (guint i = 0; i < in->all->groups->len; i++) {
        if (is_member(in, i, mask)) {
            made.gain += member_bits(in, group_at(in, i));
            had += group_at(in, i)->gain;
            parts += group_at(in, i)->parts->len;
            failing += group_at(in, i)->rows->len;
        }
    }
    guint excused = count_excused_rules(in, mask);
    made.gain -= excuse_weight * (choice_bits(in, parts - 1, excused) + log2(excused + 1));
    double share = (double)failing / (failing + passing);
    made.worth = share >= in->least_share ? made.gain - had : share - 20;
    return made;
}

static int best_first(const void *a, const void *b) {
    const proposal *first = a, *second = b;
    return first->worth != second->worth
               ? (first->worth < second->worth ? 1 : -1)
               : (first->mask > second->mask) - (first->mask < second->mask);
}

static proposal search_from(search *in, guint anchor) {
    aim_at(in, anchor);
    proposal singles[MOST_CANDIDATES] = {{.worth = -INFINITY}};
    for (guint i = 0; i < in->candidate_count; i++) {
        singles[i] = weigh(in, UINT64_C(1) << i);
    }
    qsort(singles, in->candidate_count, sizeof *singles, best_first);
    proposal best = singles[0];
    for (guint i = 0; i < FIRST_TERMS_TRIED; i++) {
        for (guint k = i + 1; k < in->candidate_count && isfinite(singles[k].worth); k++) {
            proposal pair = weigh(in, singles[i].mask | singles[k].mask);
            best = pair.worth > best.worth ? pair : best;
        }
    }
    return best;
}

static int largest_first(const void *a, const void *b, void *in) {
    return (int)group_at(in, *(const guint *)b)->rows->len -
           (int)group_at(in, *(const guint *)a)->rows->len;
}

/* Joining only lowers what other groups can gain, so an earlier worth is a bound, and only the
 * anchor with the highest needs another search. */
static void join_while_worth_it(search *in) {
    grouping *all = in->all;
    g_autoptr(GArray) anchors = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < all->groups->len; i++) {
        g_array_append_vals(anchors, &i, group_at(in, i) != NULL);
    }
    g_array_sort_with_data(anchors, largest_first, in);
    guint searches = MAX(SEARCH_BUDGET / (all->played + 4 * all->groups->len), FEWEST_SEARCHES);
    guint count = MIN(anchors->len, searches / 2 + 1);
    g_autofree double *bounds = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        bounds[i] = search_from(in, number_at(anchors, i)).worth;
    }
    while (searches-- > 0) {
        guint top = 0;
        for (guint i = 0; i < count; i++) {
            bounds[i] = group_at(in, number_at(anchors, i)) ? bounds[i] : 0;
            top = bounds[i] > bounds[top] ? i : top;
        }
        if (bounds[top] <= 0) {
            return;
        }
        guint anchor = number_at(anchors, top);
        proposal best = search_from(in, anchor);
        if (best.worth < bounds[top] || best.worth <= 0) {
            bounds[top] = best.worth;
            continue;
        }
        for (guint i = 0; i < all->groups->len; i++) {
            if (i != anchor && is_member(in, i, best.mask)) {
                grouping_join(all, anchor, i);
            }
        }
        cell_group *joined = all->groups->pdata[anchor];
        joined->shared = best.shared;
        joined->gain = best.gain;
    }
}

void grouping_join_by_features(grouping *all) {
    guint failing = 0, groups = 0;
    for (guint i = 0; i < all->groups->len; i++) {
        const cell_group *group = all->groups->pdata[i];
        bool counts = group && !group->seen.is_pervasive;
        failing += counts ? group->rows->len : 0;
        groups += counts ? group->parts->len : 0;
    }
    if (groups < 2) {
        return;
    }
    guint largest = all->played + failing + all->features.rule_count;
    g_autofree double *log_factorials = g_new0(double, largest + 1);
    for (guint n = 2; n <= largest; n++) {
        log_factorials[n] = log_factorials[n - 1] + log2(n);
    }
    g_autofree uint64_t *row_masks = g_new(uint64_t, all->run->cases->len);
    g_autofree uint64_t *group_masks = g_new(uint64_t, all->groups->len);
    g_autofree guint *passing_of = g_new0(guint, all->features.rule_count);
    g_autoptr(GArray) rules_seen = g_array_new(false, false, sizeof(guint));
    search in = {.all = all,
                 .rule_bits = log2(G_E * MAX((double)all->played_rules / groups, 1)),
                 .log_factorials = log_factorials,
                 .row_masks = row_masks,
                 .group_masks = group_masks,
                 .passing_of = passing_of,
                 .rules_seen = rules_seen};
    /* Sharp conditions go first, or a loose one would take the groups of two faults. */
    double loosest = CLAMP(least_lift * failing / all->played, lowest_share, highest_share);
    if (loosest < sharp_share) {
        in.least_share = sharp_share;
        join_while_worth_it(&in);
    }
    in.least_share = loosest;
    join_while_worth_it(&in);
}
