#include "report/symptom.h"

#include <string.h>

#define VARIATION_START "only in the variation "

enum {
    LONGEST_QUOTE = 160
};

G_GNUC_PRINTF(2, 3)
static const char *keep(results *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return results_text(run, text);
}

/* Someone else's words, fit to stand inside a sentence. */
static char *quote(const char *text, size_t length) {
    char *copy = g_utf8_make_valid(text, (gssize)length);
    g_strstrip(g_strdelimit(copy, "\n", ' '));
    if (g_utf8_strlen(copy, -1) > LONGEST_QUOTE) {
        memcpy(g_utf8_offset_to_pointer(copy, LONGEST_QUOTE - 3), "...", 4);
    }
    return copy;
}

/* Sizes and counts vary from case to case. The digits of Texture3D and of 0x0500 are kept. */
static const char *without_numbers(results *run, const char *text) {
    g_autoptr(GString) key = g_string_new(NULL);
    while (*text) {
        size_t word = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        bool is_number = word && strspn(text, G_CSET_DIGITS) == word;
        g_string_append_len(key, is_number ? "#" : text, word && !is_number ? (gssize)word : 1);
        text += MAX(word, 1);
    }
    return results_text(run, key->str);
}

static symptom told(results *run, cause_kind kind, const char *start, const char *text,
                    size_t length) {
    g_autofree char *quoted = quote(text, length);
    g_autofree char *whole = g_strdup_printf("%s%.*s", start, (int)length, text);
    return (symptom){.kind = kind,
                     .phrase = keep(run, "%s\"%s\"", start, quoted),
                     .key = without_numbers(run, whole)};
}

static symptom of_gate(results *run, const char *phrase) {
    const char *kept = results_text(run, phrase);
    return (symptom){.kind = CAUSE_GATE, .phrase = kept, .key = kept};
}

/* The lines of a stack trace are indented. */
static const char *last_plain_line(const char *log) {
    const char *found = log;
    for (const char *line = log; (line = strchr(line, '\n')); line++) {
        found = g_ascii_isspace(line[1]) ? found : line + 1;
    }
    return found;
}

/* A program that aborts says why as it ends. Before any other death the last line is chance. */
static symptom of_crash(results *run, const result_failure *failure, const char *message) {
    g_autofree char *log = g_strchomp(g_strdup(failure->log ? failure->log : ""));
    if (strstr(message, "killed by signal 6 ") && *log) {
        const char *line = last_plain_line(log);
        return told(run, CAUSE_CRASH, "The player aborts with ", line, strcspn(line, "\n"));
    }
    g_autofree char *quoted = quote(message, strlen(message));
    *quoted = g_ascii_toupper(*quoted);
    return (symptom){.kind = CAUSE_CRASH, .phrase = results_text(run, quoted)};
}

static const char *message_at(const result_failure *failure, guint index) {
    return g_array_index(failure->findings, result_finding, index).message;
}

/* `command` is followed by its closing backquote. */
static bool should_be_refused(const result_failure *failure, const char *command, size_t length) {
    for (guint i = 1; i < failure->findings->len; i++) {
        const char *message = message_at(failure, i);
        if (*message == '`' && strncmp(message + 1, command, length + 1) == 0 &&
            strstr(message, ", and should be refused")) {
            return true;
        }
    }
    return false;
}

static const char *find_wrong_colour(results *run, const char *message) {
    static const char start[] = ", actual ";
    const char *found = strstr(message, start);
    const char *colour = found ? found + strlen(start) : NULL;
    return colour ? keep(run, "%.*s", (int)strcspn(colour, ";"), colour) : NULL;
}

static symptom of_result(results *run, const char *message, const char *looks) {
    const char *what =
        g_str_has_suffix(message, " bytes are wrong") || strstr(message, " bytes, and expected ")
            ? "The bytes read are wrong"
        : strstr(message, "; it is ") ? "A value is wrong"
                                      : "The picture is wrong";
    return (symptom){.kind = CAUSE_WRONG_RESULT,
                     .phrase = results_text(run, what),
                     .wrong_colour = find_wrong_colour(run, message),
                     .looks = looks ? keep(run, "%.*s", (int)strcspn(looks, ",:"), looks) : NULL};
}

bool looks_are_telling(const char *looks) {
    return !g_str_has_prefix(looks, "wrong only") && !g_str_has_prefix(looks, "never drawn");
}

/* Without a filter, half a pixel looks like a whole one, so only the direction counts. */
const char *looks_key(results *run, const char *looks) {
    const char *direction = g_str_has_prefix(looks, "shifted ") ? strstr(looks, " pixel ") : NULL;
    return results_text(run, direction ? direction : looks);
}

/* The guard writes "glName(ARGUMENTS): why". One mistake shows with many arguments. */
static symptom of_error(results *run, const char *text) {
    size_t name = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    const char *why = strstr(text, "): ");
    if (!g_str_has_prefix(text, "gl") || text[name] != '(' || !why) {
        return told(run, CAUSE_ERROR, "The player reports ", text, strlen(text));
    }
    const char *end = strstr(why, ", before the greeting");
    g_autofree char *fault = g_strdup_printf("%.*s%.*s", (int)name, text,
                                             end ? (int)(end - why - 1) : G_MAXINT, why + 1);
    symptom found = told(run, CAUSE_ERROR, "The guard reports ", fault, strlen(fault));
    found.gl_function = keep(run, "%.*s", (int)name, text);
    return found;
}

/* `message` is that of finding `index`, or its end. */
static symptom of_finding(results *run, const result_failure *failure, guint index,
                          const char *message) {
    static const char error_start[] = "error in `", refusal_start[] = "` was refused as ";
    const char *end = strstr(message, "`: ");
    if (g_str_has_prefix(message, error_start) && end) {
        const char *command = message + strlen(error_start);
        symptom found = of_error(run, end + strlen("`: "));
        found.follows_wrong_call = should_be_refused(failure, command, (size_t)(end - command));
        return found;
    }
    const char *refusal = *message == '`' ? strstr(message, refusal_start) : NULL;
    if (*message == '`' && strstr(message, ", and should be refused")) {
        const char *phrase = refusal ? "A call is refused in the wrong way"
                                     : "A call that should be refused is accepted";
        return (symptom){.kind = CAUSE_UNCHECKED, .phrase = results_text(run, phrase)};
    }
    if (refusal && (end = g_strrstr(refusal, ", and should be accepted"))) {
        const char *text = refusal + strlen(refusal_start);
        return told(run, CAUSE_REFUSAL, "A right call is refused as ", text, (size_t)(end - text));
    }
    if (*message == '`' && g_str_has_suffix(message, "` gave nothing to check")) {
        const char *phrase = keep(run, "%.*s` gives nothing to check",
                                  (int)(1 + strcspn(message + 1, " `")), message);
        return (symptom){.kind = CAUSE_ERROR, .phrase = phrase, .key = phrase};
    }
    if (g_str_has_suffix(message, "; glconform accept writes it")) {
        return of_gate(run, "A golden is missing or out of date");
    }
    if (strstr(message, ", and the player ") ||
        g_str_has_prefix(message, "no expectation applies")) {
        const char *phrase = results_text(run, message);
        return (symptom){.kind = CAUSE_ERROR, .phrase = phrase, .key = phrase};
    }
    return of_result(run, message,
                     g_array_index(failure->findings, result_finding, index).diagnosis);
}

/* The case can pass, so its rule says little of the fault. */
static symptom only_when(results *run, symptom seen, const char *when) {
    if (!seen.key) {
        seen.key = keep(run, "%d %s", seen.kind, when);
        seen.phrase = keep(run, "%s, but %s", seen.phrase, when);
        seen.is_key_loose = true;
        seen.looks = NULL;
    }
    return seen;
}

symptom symptom_of(results *run, const result_cell *cell) {
    const result_failure *failure = cell->failure;
    bool has_findings = failure && failure->findings->len > 0;
    if (cell->outcome != VERDICT_FAIL && cell->status != STATUS_CRASH &&
        cell->status != STATUS_TIMEOUT && !has_findings) {
        bool passes =
            cell->status == STATUS_UNEXPECTED_IMPROVEMENT && cell->improved != STATUS_SKIP;
        return of_gate(run, passes ? "The case passes, and the baseline expects otherwise"
                                   : "The case is skipped, and the baseline expects otherwise");
    }
    if (!has_findings) {
        return (symptom){.kind = CAUSE_ERROR, .phrase = results_text(run, "The case fails")};
    }
    /* The gate hides the status of a known crash, but only a reply has a signature. */
    bool crashed = cell->status == STATUS_CRASH || cell->status == STATUS_TIMEOUT ||
                   (cell->status == STATUS_EXPECTED_FAIL && !*failure->signature);
    const char *message = message_at(failure, 0), *own = strstr(message, ": ");
    bool is_varied = own && g_str_has_prefix(message, VARIATION_START);
    own = is_varied ? own + strlen(": ") : message;
    symptom seen = crashed ? of_crash(run, failure, own) : of_finding(run, failure, 0, own);
    if (is_varied) {
        g_autofree char *when = g_strndup(message, (size_t)(own - message) - strlen(": "));
        return only_when(run, seen, when);
    }
    return failure->stability == STABILITY_FLAKY ? only_when(run, seen, "not every time")
           : failure->stability == STABILITY_ORDER_DEPENDENT
               ? only_when(run, seen, "only after other cases")
               : seen;
}

bool symptom_behind(results *run, const result_cell *cell, const char *key, symptom *found) {
    for (guint i = 1; cell->failure && i < cell->failure->findings->len; i++) {
        *found = of_finding(run, cell->failure, i, message_at(cell->failure, i));
        if (found->key != key) {
            return true;
        }
    }
    return false;
}
