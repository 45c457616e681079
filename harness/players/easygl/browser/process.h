/* Headless Chromium, spoken to through DevTools' pipes. It opens no port and reaches no network. */
#pragma once

#include <glib.h>

typedef struct {
    int commands, messages; /* to and from the browser */
    int lifeline;           /* the browser lives while this is open */
    GPid keeper;
} browser_process;

/* Starts $GLCONFORM_CHROMIUM, or else the chromium on PATH. A keeper process ends the browser and
 * removes its profile however this one ends, even by SIGKILL. */
gboolean browser_start(browser_process *browser, GError **error);

/* Returns once the browser and its profile are gone. `show_log` copies what the browser printed to
 * standard error. */
void browser_stop(browser_process *browser, gboolean show_log);
