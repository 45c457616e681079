#include "run/run_state.h"

#include "report/report.h"
#include "report/traits.h"
#include "run/fingerprint.h"
#include "run/patterns.h"
#include "run/variations.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* When everything breaks, later failures keep their messages but not their pictures and logs. */
enum {
    MAX_DETAILED_FAILURES = 1000
};

static void played_cell_clear(void *data) {
    g_array_unref(((played_cell *)data)->history);
}

void run_state_init(run_state *run, const run_request *request) {
    *run = (run_state){.request = request, .journal = -1};
    g_mutex_init(&run->lock);
    g_mutex_init(&run->reference_lock);
    run->found = results_new();
    run->to_retry = g_array_new(FALSE, FALSE, sizeof(played_cell));
    g_array_set_clear_func(run->to_retry, played_cell_clear);
    run->unexplained = g_array_new(FALSE, FALSE, sizeof(played_cell));
    run->unwritten = g_string_new(NULL);
    run->reference = reference_link_new(request->selected->scope, request->players->timeout);
    link_cancel_on(run->reference, &run->stop.stopping);
}

void run_state_clear(run_state *run) {
    if (run->journal >= 0) {
        close(run->journal);
    }
    link_free(run->reference);
    g_string_free(run->unwritten, TRUE);
    g_array_unref(run->to_retry);
    g_array_unref(run->unexplained);
    g_mutex_clear(&run->reference_lock);
    g_mutex_clear(&run->lock);
}

static void set_journal_error(const run_state *run, GError **error) {
    g_set_error(error, REPORT_ERROR, 0, "cannot write %s/results.csv: %s", run->request->out,
                g_strerror(errno));
}

static const char *keep(results *found, char *text) {
    g_autofree char *taken = text;
    return results_text(found, taken);
}

static void take_fingerprints(run_state *run) {
    results *found = run->found;
    found->fingerprint = keep(found, fingerprint_selection(run->request->selected));
    found->commit = keep(found, fingerprint_commit());
    for (guint i = 0; i < found->columns->len; i++) {
        result_column *column = results_column(found, i);
        const result_column *before = i > 0 ? results_column(found, i - 1) : NULL;
        column->fingerprint =
            before && g_str_equal(before->driver, column->driver)
                ? before->fingerprint
                : keep(found, fingerprint_player(column_at(run->request->columns, i)));
    }
}

bool run_begin(run_state *run, GError **error) {
    const selection *selected = run->request->selected;
    results *found = run->found;
    found->shard = selected->shard;
    found->shard_count = selected->shard_count;
    found->selected_cases = selected->chosen_in_all_shards;
    for (guint i = 0; i < run->request->columns->len; i++) {
        const run_column *column = column_at(run->request->columns, i);
        result_column *added = results_add_column(found, column->driver, column->profile);
        if (!column->hello) {
            added->unavailable = results_text(found, column->unavailable);
            continue;
        }
        results_describe_column(found, added, column->hello);
        added->unguarded = column->unguarded;
        added->emulated = column_is_emulated(column);
        added->named = run->request->players->profiles && column->hello->pinned;
        run->total += selected->chosen->len;
    }
    for (guint i = 0; i < selected->chosen->len; i++) {
        results_add_case(found, selected->chosen->pdata[i]);
    }
    if (selected->shard_count > 1) {
        take_fingerprints(run);
    }
    if (run->request->out) {
        if (!report_prepare(run->request->out, error)) {
            return false;
        }
        g_autofree char *path = g_build_filename(run->request->out, "results.csv", NULL);
        run->journal = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (run->journal < 0) {
            set_journal_error(run, error);
            return false;
        }
    }
    return true;
}

bool run_build_case(run_state *run, guint row, built_case *built, GError **error) {
    selection *selected = run->request->selected;
    built->which = selected->chosen->pdata[row];
    built->plan = selection_build(selected, built->which, error);
    if (!built->plan || !judge_wants_reference(built->plan, selected->goldens)) {
        return built->plan != NULL;
    }
    g_mutex_lock(&run->reference_lock);
    bool drawn = built_case_add_reference(built, run->reference, error);
    g_mutex_unlock(&run->reference_lock);
    return drawn;
}

void run_skip_variation(run_state *run, variation which, guint column) {
    g_mutex_lock(&run->lock);
    g_hash_table_add(run->request->amendments->skip_rows,
                     variation_row(which, column_at(run->request->columns, column)));
    g_mutex_unlock(&run->lock);
}

player_link *run_new_link(run_state *run, guint column) {
    player_link *link = link_twin(column_at(run->request->columns, column)->link);
    link_cancel_on(link, &run->stop.stopping);
    return link;
}

static void append_each_option(GString *line, const char *option, char **values) {
    for (; values && *values; values++) {
        append_shell_option(line, option, *values);
    }
}

char *run_rerun_command(const run_state *run, const played_cell *place, const guint *rows,
                        guint count, bool with_gate) {
    const run_request *request = run->request;
    g_autoptr(GString) names = g_string_new(NULL);
    bool looks_like_option = false;
    for (guint i = 0; i < count; i++) {
        const char *name = ((const suite_case *)request->selected->chosen->pdata[rows[i]])->name;
        looks_like_option |= name[0] == '-';
        append_shell_word(names, name);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    g_autofree char *options =
        column_options(column_at(request->columns, place->column), request->players);
    append_shell_word(line, request->program);
    g_string_append_printf(line, " run%s%s%s", looks_like_option ? "" : names->str,
                           count > 1 ? " --in-order -j 1" : "", options);
    if (place->failed_variation) {
        append_shell_option(line, "--vary", variation_name(__builtin_ctz(place->failed_variation)));
    }
    append_shell_option(line, "--cases", request->selected->choice->cases);
    append_shell_option(line, "--goldens", request->selected->choice->goldens);
    if (with_gate) {
        append_shell_option(line, "--baseline", request->gate->baseline_path);
        append_each_option(line, "--skips", request->gate->skips_paths);
    }
    /* Otherwise it would replace the report that it is read from. */
    g_autofree char *out = request->out ? g_build_filename(request->out, "rerun", NULL) : NULL;
    append_shell_option(line, "--out", out);
    if (looks_like_option) {
        g_string_append_printf(line, " --%s", names->str);
    }
    return g_strdup(line->str + 1);
}

static result_failure *describe_failure(run_state *run, const played_cell *place,
                                        const built_case *built, const attempt *played,
                                        const player_link *link, bool is_new) {
    const run_request *request = run->request;
    result_failure *failure = result_failure_new();
    bool keep_details = run->detailed_failures[is_new]++ < MAX_DETAILED_FAILURES;
    if (keep_details && place->history) {
        failure->log = link_log(link);
    }
    if (played->no_reply_reason) {
        result_failure_add(failure, 0, played->no_reply_reason);
    }
    if (played->status != STATUS_FAIL) {
        return failure;
    }
    if (keep_details && request->out) {
        GError *error = NULL;
        if (!report_keep_verdict(request->out, built->which->name,
                                 results_column(run->found, place->column), &played->judged,
                                 failure, &error)) {
            workers_stop(&run->stop, error);
        }
        return failure;
    }
    g_strlcpy(failure->signature, played->judged.signature, sizeof failure->signature);
    for (guint i = 0; i < played->judged.findings->len; i++) {
        const finding *wrong = played->judged.findings->pdata[i];
        result_finding *kept = result_failure_add(failure, wrong->line, wrong->message);
        kept->diagnosis = g_strdup(wrong->diagnosis);
        kept->golden = g_strdup(wrong->golden);
    }
    return failure;
}

void run_record_cell(run_state *run, const played_cell *place, const built_case *built,
                     const attempt *played, const player_link *link, double seconds) {
    const run_request *request = run->request;
    const run_column *column = column_at(request->columns, place->column);
    g_auto(gate_decision) decision = gate_decide(request->gate, built, column, played);
    bool fails = cell_status_fails(decision.status);
    bool went_wrong = played && cell_status_fails(played->status);
    result_cell cell = {.status = decision.status,
                        .improved = decision.improved,
                        .outcome = played ? played->judged.outcome : VERDICT_PASS,
                        .golden = played ? played->judged.weakest_golden : GOLDEN_NONE,
                        .seconds = (float)seconds};
    if (played && (fails || went_wrong)) {
        cell.failure = describe_failure(run, place, built, played, link, fails);
    } else if (fails) {
        cell.failure = result_failure_new();
    }
    if (cell.failure) {
        cell.failure->rerun = run_rerun_command(run, place, &place->row, 1, fails && decision.why);
    }
    const char *skip_reason = played ? played->judged.detail : "listed in the skips file";
    g_autofree char *detail = decision.why && skip_reason
                                  ? g_strdup_printf("%s (%s)", decision.why, skip_reason)
                                  : g_strdup(decision.why ? decision.why : skip_reason);
    bool lacks_golden = went_wrong && attempt_lacks_golden(played);
    bool needs_retry =
        (fails || (request->amendments && decision.is_unpinned)) && place->history && !lacks_golden;

    g_mutex_lock(&run->lock);
    result_case *row = results_case(run->found, place->row);
    cell.detail = results_text(run->found, detail);
    row->cells[place->column] = cell;
    if (!row->traits) {
        traits_keep(run->found, row, built_case_plain_plan(built));
    }
    if (place->failed_variation) {
        traits_keep(run->found, row, built->plan);
    }
    if (cell.failure) {
        results_keep_source(run->found, row, built->which, built->plan);
    }
    if (needs_retry) {
        g_array_append_val(run->to_retry, *place);
        g_array_ref(place->history);
    }
    if (decision.is_unexplained) {
        g_array_append_val(run->unexplained, *place);
    }
    if (request->amendments && (decision.skip_row || lacks_golden)) {
        g_hash_table_add(lacks_golden ? request->amendments->without_golden
                                      : request->amendments->skip_rows,
                         g_strdup(lacks_golden ? row->name : decision.skip_row));
    }
    if (run->journal >= 0) {
        g_autofree char *name = g_strconcat(row->name, "@", column->name, NULL);
        append_csv_row(run->unwritten, name, &cell);
    }
    run->done++;
    run->failed += fails;
    g_mutex_unlock(&run->lock);

    if (fails && request->fail_fast &&
        !(needs_retry && patterns_match(request->gate->flakes, row->name, column->name))) {
        workers_stop(&run->stop, NULL);
    }
}

void run_show_progress(run_state *run) {
    g_mutex_lock(&run->lock);
    GString *rows = run->unwritten;
    for (size_t written = 0; written < rows->len;) {
        ssize_t count = write(run->journal, rows->str + written, rows->len - written);
        if (count < 0) {
            GError *error = NULL;
            set_journal_error(run, &error);
            workers_stop(&run->stop, error);
            /* With half a row at its end, the next run would take the file for someone else's. */
            G_GNUC_UNUSED int cut =
                ftruncate(run->journal, lseek(run->journal, -(off_t)written, SEEK_CUR));
            break;
        }
        written += (size_t)count;
    }
    g_string_truncate(rows, 0);
    terminal_progress(run->request->screen, run->done, run->total, run->failed);
    g_mutex_unlock(&run->lock);
}
