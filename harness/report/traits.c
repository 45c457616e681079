#include "report/traits.h"

#include "report/numbers.h"

#include "script/span.h"

enum {
    /* A longer script repeats itself, so its start and its end stand for all of it. */
    LINES_AT_EACH_END = 256,
    LONGEST_VALUE = 64,
    LARGEST_EXACT_NUMBER = 4,
    MOST_COLOURS = 4,
    PIXELS_SEARCHED = 256
};

/* Their fields hold until the verb comes again. */
static const script_verb_id state_verbs[] = {VERB_blend, VERB_depth_stencil, VERB_rasterizer,
                                             VERB_set_targets};

typedef enum {
    BACK_BUFFER_BOUND,
    BACK_BUFFER_LEFT,
    BACK_BUFFER_REGAINED /* and not cleared since */
} detour_stage;

typedef struct {
    results *run;
    GArray *found;
    GString *text;
    /* For each of state_verbs, the part of `found` that came from its last command. */
    struct {
        guint start, end;
    } states[G_N_ELEMENTS(state_verbs)];
    detour_stage detour;
} collector;

guint traits_number(results *run, const char *text) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(run->trait_places, text));
    if (!place) {
        char *kept = g_string_chunk_insert(run->texts, text);
        g_ptr_array_add(run->traits, kept);
        place = run->traits->len;
        g_hash_table_insert(run->trait_places, kept, GUINT_TO_POINTER(place));
    }
    return place - 1;
}

void traits_sort(GArray *traits) {
    numbers_sort(traits);
    guint *numbers = (guint *)traits->data, kept = 0;
    for (guint i = 0; i < traits->len; i++) {
        if (kept == 0 || numbers[kept - 1] != numbers[i]) {
            numbers[kept++] = numbers[i];
        }
    }
    g_array_set_size(traits, kept);
}

static void add(collector *into, const char *text) {
    guint number = traits_number(into->run, text);
    g_array_append_val(into->found, number);
}

/* `into->text` holds the verb and the field. */
static void add_field(collector *into, const script_verb *verb, const char *relation, span value) {
    size_t length = into->text->len;
    g_string_append_len(g_string_append(into->text, relation), value.start, (gssize)value.length);
    add(into, into->text->str);
    add(into, into->text->str + verb->name_length + 1);
    g_string_truncate(into->text, length);
}

static void add_value(collector *into, const script_verb *verb, script_type type, span value) {
    bool is_named = type == SCRIPT_BOOL || type == SCRIPT_CHOICE || type == SCRIPT_CHOICES ||
                    type == SCRIPT_SET || type == SCRIPT_LAYOUT;
    bool is_fraction = type >= SCRIPT_FLOAT && type <= SCRIPT_VEC4;
    bool is_whole = type >= SCRIPT_INT && type <= SCRIPT_RECT;
    if (type == SCRIPT_REFS && memchr(value.start, ',', value.length)) {
        add_field(into, verb, "=several", (span){"", 0});
    }
    for (span item; (is_named || is_fraction || is_whole) && next_item(&value, ',', &item);) {
        /* A comma, a space or the line's end follows, so this stays within the script. */
        double number = is_named ? 0 : g_ascii_strtod(item.start, NULL);
        if (number < 0) {
            add_field(into, verb, "<0", (span){"", 0});
        } else if (is_fraction && number > 1) {
            add_field(into, verb, ">1", (span){"", 0});
        } else if (is_named ? item.length <= LONGEST_VALUE
                            : type == SCRIPT_INT && number <= LARGEST_EXACT_NUMBER) {
            add_field(into, verb, "=", item);
        }
    }
}

/* Takes the next word, in which spaces between quotes are text. */
static span take_word(span *line) {
    const char *start = line->start, *end = start + line->length;
    const char *at = memchr(start, ' ', line->length);
    at = at ? at : end;
    if (memchr(start, '"', (size_t)(at - start))) {
        bool quoted = false;
        for (at = start; at < end && (quoted || *at != ' '); at++) {
            quoted ^= *at == '"';
            at += *at == '\\' && at + 1 < end;
        }
    }
    *line = at < end ? (span){at + 1, (size_t)(end - at - 1)} : (span){end, 0};
    return (span){start, (size_t)(at - start)};
}

static void name_field(collector *into, const script_verb *verb, const script_field *field) {
    g_string_append_c(g_string_assign(into->text, verb->name), ' ');
    g_string_append(into->text, field->name);
}

/* What a resource is matters by its defaults too, such as DiscardContents. */
static void add_defaults(collector *into, const script_verb *verb, uint64_t given) {
    bool creates =
        verb->field_count > 0 && verb->fields->type == SCRIPT_NEW && verb->fields->required;
    for (int i = 0; creates && i < MIN(verb->field_count, 64); i++) {
        const script_field *field = &verb->fields[i];
        if (field->type == SCRIPT_CHOICE && field->fallback && !(given >> i & 1)) {
            name_field(into, verb, field);
            add_value(into, verb, field->type, span_of(field->fallback));
        }
    }
}

/* GL's clear obeys states that XNA's does not, and binding a target may clear it too. */
static void add_states(collector *into, const script_verb *verb) {
    for (size_t i = 0; i < G_N_ELEMENTS(state_verbs); i++) {
        for (guint k = into->states[i].start; state_verbs[i] != verb->id && k < into->states[i].end;
             k++) {
            const char *field = into->run->traits->pdata[g_array_index(into->found, guint, k)];
            if (!strchr(field, ' ')) {
                g_string_append(g_string_assign(into->text, verb->name), " under ");
                add(into, g_string_append(into->text, field)->str);
            }
        }
    }
}

/* The traits of the command's fields are those from `start` on. */
static void follow_state(collector *into, const script_verb *verb, guint start) {
    bool has_fields = into->found->len > start;
    for (size_t i = 0; i < G_N_ELEMENTS(state_verbs); i++) {
        if (state_verbs[i] == verb->id) {
            into->states[i].start = start;
            into->states[i].end = into->found->len;
        }
    }
    if (verb->id == VERB_clear || verb->id == VERB_set_targets) {
        add_states(into, verb);
    }
    if (verb->id == VERB_set_targets && (has_fields || into->detour == BACK_BUFFER_LEFT)) {
        into->detour = has_fields ? BACK_BUFFER_LEFT : BACK_BUFFER_REGAINED;
    } else if (into->detour == BACK_BUFFER_REGAINED && verb->id == VERB_clear) {
        into->detour = BACK_BUFFER_BOUND;
    } else if (into->detour == BACK_BUFFER_REGAINED && verb->id == VERB_read_pixels &&
               !has_fields) {
        add(into, "detour");
    }
}

static void add_command(collector *into, span line) {
    span name = take_word(&line);
    const script_verb *verb = script_find_verb(name.start, name.length);
    if (!verb) {
        return;
    }
    add(into, verb->name);
    guint start = into->found->len;
    uint64_t given = 0;
    while (line.length) {
        span value = take_word(&line);
        const char *equals = memchr(value.start, '=', value.length);
        const script_field *field = equals && next_item(&value, '=', &name)
                                        ? script_find_field(verb, name.start, name.length)
                                        : NULL;
        if (!field || field->type == SCRIPT_NEW ||
            (field->fallback && span_is(value, field->fallback))) {
            continue;
        }
        given |= UINT64_C(1) << MIN(field - verb->fields, 63);
        name_field(into, verb, field);
        if (!field->required && field->type != SCRIPT_BOOL) {
            add_field(into, verb, "", (span){"", 0});
        }
        add_value(into, verb, field->type, value);
    }
    add_defaults(into, verb, given);
    follow_state(into, verb, start);
}

static void add_commands(collector *into, const case_plan *plan) {
    const char *line = plan->script->str;
    guint i = 0;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1, i++) {
        if (i < LINES_AT_EACH_END || i + LINES_AT_EACH_END >= plan->command_lines->len) {
            add_command(into, (span){line, (size_t)(end - line)});
        }
    }
}

/* A picture of many colours says little by any one of them. */
static void add_colours(collector *into, const plan_pixels *pixels) {
    const plan_pixel flat[] = {pixels->inside, pixels->has_rect ? pixels->outside : pixels->inside};
    bool computed = pixels->form == PIXELS_COMPUTED;
    const plan_pixel *all = computed ? pixels->computed : flat;
    size_t count = computed ? (size_t)pixels->width * (size_t)pixels->height : G_N_ELEMENTS(flat);
    const uint8_t *colours[MOST_COLOURS];
    int found = 0;
    for (size_t i = 0; i < MIN(count, PIXELS_SEARCHED); i++) {
        bool is_new = memcmp(all[i].low, all[i].high, sizeof all[i].low) == 0;
        for (int k = 0; is_new && k < found; k++) {
            is_new = memcmp(colours[k], all[i].low, sizeof all[i].low) != 0;
        }
        if (is_new && found == MOST_COLOURS) {
            return;
        }
        if (is_new) {
            colours[found++] = all[i].low;
        }
    }
    for (int i = 0; i < found; i++) {
        g_string_printf(into->text, TRAIT_COLOUR "%d,%d,%d,%d", colours[i][0], colours[i][1],
                        colours[i][2], colours[i][3]);
        add(into, into->text->str);
    }
}

/* Each case keeps its array for the whole run, so that has no room to spare. */
static void keep_with_own(result_case *row, GArray *found) {
    if (row->traits) {
        g_array_append_vals(found, row->traits->data, row->traits->len);
        g_array_unref(row->traits);
    }
    traits_sort(found);
    row->traits = g_array_sized_new(false, false, sizeof(guint), found->len);
    g_array_append_vals(row->traits, found->data, found->len);
}

void traits_keep(results *run, result_case *row, const case_plan *plan) {
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(guint));
    g_autoptr(GString) text = g_string_new(NULL);
    collector into = {.run = run, .found = found, .text = text};
    add_commands(&into, plan);
    for (guint i = 0; i < MIN(plan->expectations->len, LINES_AT_EACH_END); i++) {
        const expectation *expected = &g_array_index(plan->expectations, expectation, i);
        if (expected->kind == EXPECT_PIXELS && expected->pixels.form <= PIXELS_COMPUTED) {
            add_colours(&into, &expected->pixels);
        }
    }
    keep_with_own(row, found);
}

void traits_copy(results *run, result_case *row, const results *from_run, const result_case *from) {
    if (!from->traits) {
        return;
    }
    g_autoptr(GArray) found = g_array_sized_new(false, false, sizeof(guint), from->traits->len);
    for (guint i = 0; i < from->traits->len; i++) {
        guint number =
            traits_number(run, from_run->traits->pdata[g_array_index(from->traits, guint, i)]);
        g_array_append_val(found, number);
    }
    keep_with_own(row, found);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void traits_renumber(results *run) {
    g_autofree guint *places = g_new(guint, run->traits->len);
    g_ptr_array_sort(run->traits, by_text);
    for (guint i = 0; i < run->traits->len; i++) {
        places[traits_number(run, run->traits->pdata[i])] = i;
        g_hash_table_insert(run->trait_places, run->traits->pdata[i], GUINT_TO_POINTER(i + 1));
    }
    for (guint row = 0; row < run->cases->len; row++) {
        GArray *traits = results_case(run, row)->traits;
        for (guint i = 0; traits && i < traits->len; i++) {
            g_array_index(traits, guint, i) = places[g_array_index(traits, guint, i)];
        }
        if (traits) {
            traits_sort(traits);
        }
    }
}
