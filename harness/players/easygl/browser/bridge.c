/* glconform-bridge-chromium PAGE.js ARGUMENT...: runs the WebAssembly player in a blank page, and
 * carries its standard streams. It knows nothing of what they hold. */
#include "players/easygl/browser/process.h"
#include "script/serve.h"

#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 64 << 10,
    RUNNING = -1,
    EXIT_UNAVAILABLE = 3,
};

typedef struct {
    browser_process browser;
    GString *source;   /* what the page is to run */
    GString *received; /* the start of a message; each ends in a NUL */
    char *session;     /* DevTools' name for the page, once it is running */
    int last_id;
    gboolean attaching, greeted, browser_gone;
    int status;
} bridge;

static gboolean write_all(int file, const void *bytes, size_t size) {
    buffer whole = {0};
    buffer_add(&whole, bytes, size);
    gboolean written = serve_flush(file, &whole);
    buffer_free(&whole);
    return written;
}

/* Takes `parameters`. */
static void send_command(bridge *b, const char *method, json_t *parameters) {
    json_t *command = json_pack("{si ss so* ss*}", "id", ++b->last_id, "method", method, "params",
                                parameters, "sessionId", b->session);
    char *text = json_dumps(command, JSON_COMPACT);
    write_all(b->browser.commands, text, strlen(text) + 1);
    free(text);
    json_decref(command);
}

static void evaluate(bridge *b, const char *expression) {
    send_command(b, "Runtime.evaluate", json_pack("{ss}", "expression", expression));
}

static void start_page(bridge *b, const char *session) {
    b->session = g_strdup(session);
    send_command(b, "Inspector.enable", NULL);
    send_command(b, "Log.enable", NULL);
    send_command(b, "Runtime.enable", NULL);
    send_command(b, "Runtime.addBinding", json_pack("{ss}", "name", "bridgeWrite"));
    send_command(b, "Runtime.addBinding", json_pack("{ss}", "name", "bridgeExit"));
    evaluate(b, b->source->str);
}

static void on_binding(bridge *b, const char *name, const char *payload) {
    if (strcmp(name, "bridgeExit") == 0) {
        b->status = (int)g_ascii_strtoll(payload, NULL, 10);
        return;
    }
    gsize size;
    g_autofree guchar *bytes = g_base64_decode(payload, &size);
    b->greeted = TRUE;
    if (!write_all(STDOUT_FILENO, bytes, size)) {
        b->status = EXIT_FAILURE;
    }
}

static void give_up(bridge *b, const char *cause) {
    fprintf(stderr, "chromium: %s\n", cause);
    b->status = EXIT_FAILURE;
}

static void on_message(bridge *b, json_t *message) {
    const char *method = json_string_value(json_object_get(message, "method"));
    json_t *body = json_object_get(message, method ? "params" : "result");
    const char *first;
    const char *second;
    if (json_unpack(body, "{ss ss}", "name", &first, "payload", &second) == 0) {
        on_binding(b, first, second);
    } else if (json_unpack(message, "{s{ss}}", "error", "message", &first) == 0 ||
               json_unpack(body, "{s{s{ss}}}", "exceptionDetails", "exception", "description",
                           &first) == 0) {
        give_up(b, first);
    } else if (json_object_get(body, "exceptionDetails") ||
               g_strcmp0(method, "Inspector.targetCrashed") == 0) {
        give_up(b, "the page crashed");
    } else if (json_unpack(body, "{s{ss}}", "entry", "text", &first) == 0 ||
               json_unpack(body, "{s[{ss}]}", "args", "value", &first) == 0) {
        fprintf(stderr, "%s\n", first);
    } else if (!method && json_unpack(body, "{ss}", "sessionId", &first) == 0) {
        start_page(b, first);
    } else if (!b->attaching &&
               json_unpack(body, "{s{ss ss}}", "targetInfo", "type", &first, "targetId", &second) ==
                   0 &&
               strcmp(first, "page") == 0) {
        b->attaching = TRUE;
        send_command(b, "Target.attachToTarget",
                     json_pack("{ss sb}", "targetId", second, "flatten", 1));
    }
}

static void receive(bridge *b) {
    char chunk[CHUNK_SIZE];
    ssize_t count = read(b->browser.messages, chunk, sizeof chunk);
    if (count <= 0) {
        b->browser_gone = TRUE;
        give_up(b, "the browser ended");
        return;
    }
    GString *received = g_string_append_len(b->received, chunk, count);
    size_t start = 0;
    for (size_t end; (end = start + strlen(received->str + start)) < received->len;
         start = end + 1) {
        json_t *message = json_loads(received->str + start, 0, NULL);
        on_message(b, message);
        json_decref(message);
    }
    g_string_erase(received, 0, (gssize)start);
}

/* False once the input has ended, which the page learns from an empty delivery. */
static gboolean deliver_input(bridge *b) {
    guchar chunk[CHUNK_SIZE];
    ssize_t count = read(STDIN_FILENO, chunk, sizeof chunk);
    g_autofree char *base64 = g_base64_encode(chunk, MAX(count, 0));
    g_autofree char *call = g_strconcat("bridgeDeliver('", base64, "')", NULL);
    evaluate(b, call);
    return count > 0;
}

static void pump(bridge *b) {
    send_command(b, "Target.setDiscoverTargets", json_pack("{sb}", "discover", 1));
    gboolean input_open = TRUE;
    while (b->status == RUNNING) {
        struct pollfd files[] = {{b->browser.messages, POLLIN, 0},
                                 {b->greeted && input_open ? STDIN_FILENO : -1, POLLIN, 0}};
        poll(files, G_N_ELEMENTS(files), -1);
        if (files[1].revents) {
            input_open = deliver_input(b);
        }
        if (files[0].revents) {
            receive(b);
        }
    }
}

static gboolean read_source(bridge *b, char **argv, GError **error) {
    g_autofree char *page = NULL;
    if (!g_file_get_contents(argv[1], &page, NULL, error)) {
        return FALSE;
    }
    json_t *arguments = json_array();
    for (char **word = argv + 2; *word; word++) {
        json_array_append_new(arguments, json_string(*word));
    }
    char *list = json_dumps(arguments, 0);
    g_string_printf(b->source, "var Module = {arguments: %s};\n%s", list, page);
    free(list);
    json_decref(arguments);
    return TRUE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: glconform-bridge-chromium PAGE.js ARGUMENT...\n", stderr);
        return 2;
    }
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) received = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    bridge b = {.source = source, .received = received, .status = RUNNING};
    if (read_source(&b, argv, &error) && browser_start(&b.browser, &error)) {
        pump(&b);
        browser_stop(&b.browser, b.browser_gone);
    }
    g_free(b.session);
    if (b.greeted) {
        return b.status;
    }
    buffer greeting = {0};
    write_unavailable(&greeting, error ? error->message
                                       : "Chromium did not start the player; its messages are on "
                                         "standard error");
    serve_flush(STDOUT_FILENO, &greeting);
    buffer_free(&greeting);
    return EXIT_UNAVAILABLE;
}
