#include "players/easygl/browser/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const flags[] = {
    "--headless",
    "--remote-debugging-pipe",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-component-update",
    "--disable-crash-reporter",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "about:blank",
};

static char *find_browser(GError **error) {
    const char *chosen = g_getenv("GLCONFORM_CHROMIUM");
    char *program = g_find_program_in_path(chosen ? chosen : "chromium");
    if (!program) {
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                    "cannot find %s: install chromium, or name it in GLCONFORM_CHROMIUM",
                    chosen ? chosen : "chromium");
    }
    return program;
}

static void lead_a_group(gpointer unused) {
    (void)unused;
    setpgid(0, 0);
}

/* Everything that the browser writes goes to `folder`. Returns 0 if it did not start. */
static GPid spawn(const char *program, const char *folder, int log, const int pipes[2]) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *profile = g_strconcat("--user-data-dir=", folder, NULL);
    g_strv_builder_add_many(words, program, profile, NULL);
    if (geteuid() == 0) {
        g_strv_builder_add(words, "--no-sandbox"); /* Chromium has no sandbox for root */
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        g_strv_builder_add(words, flags[i]);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words);
    static const char *const places[] = {"HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_setenv(places[i], folder, TRUE);
    }
    static const int devtools_pipes[] = {3, 4};
    GPid pid = 0;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, lead_a_group, NULL,
            -1, log, log, pipes, devtools_pipes, 2, &pid, NULL, NULL, NULL, &error)) {
        dprintf(log, "%s\n", error->message);
    }
    return pid;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

/* The keeper has a session of its own, so that a signal to the bridge's group does not reach it. A
 * byte on the lifeline asks for the log. */
static void keep(const char *program, const char *folder, const int pipes[2], int lifeline) {
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGPIPE, SIG_IGN);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    g_autofree char *log_path = g_build_filename(folder, "log", NULL);
    GPid browser =
        spawn(program, folder, open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), pipes);
    close(pipes[0]);
    close(pipes[1]);

    char byte;
    gboolean show_log = read(lifeline, &byte, 1) == 1;
    if (browser) {
        kill(-browser, SIGKILL);
    }
    while (wait(NULL) > 0) {
    }
    g_autofree char *log = NULL;
    if (show_log && g_file_get_contents(log_path, &log, NULL, NULL)) {
        fputs(log, stderr);
    }
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

gboolean browser_start(browser_process *browser, GError **error) {
    g_autofree char *program = find_browser(error);
    int commands[2];
    int messages[2];
    int lifeline[2];
    if (!program || !g_unix_open_pipe(commands, FD_CLOEXEC, error) ||
        !g_unix_open_pipe(messages, FD_CLOEXEC, error) ||
        !g_unix_open_pipe(lifeline, FD_CLOEXEC, error)) {
        return FALSE;
    }
    g_autofree char *folder = g_dir_make_tmp("glconform-XXXXXX", error);
    if (!folder) {
        return FALSE;
    }
    *browser = (browser_process){commands[1], messages[0], lifeline[1], fork()};
    if (browser->keeper == 0) {
        close(browser->commands);
        close(browser->messages);
        close(browser->lifeline);
        keep(program, folder, (int[]){commands[0], messages[1]}, lifeline[0]);
        _exit(0);
    }
    close(commands[0]);
    close(messages[1]);
    close(lifeline[0]);
    if (browser->keeper < 0) {
        rmdir(folder);
        g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FORK, "cannot start a process");
    }
    return browser->keeper > 0;
}

void browser_stop(browser_process *browser, gboolean show_log) {
    if (show_log) {
        dprintf(browser->lifeline, "!");
    }
    close(browser->lifeline);
    waitpid(browser->keeper, NULL, 0);
    close(browser->commands);
    close(browser->messages);
}
