/* Calls into both libraries, without needing GL. */
#include <easygl/display.h>
#include <easygl/easygl.h>

#include <stddef.h>

static ez_proc no_entry_points(const char *name, void *user) {
    (void)name, (void)user;
    return NULL;
}

int main(void) {
    ez_context *context = NULL;
    ez_status status =
        ez_context_create(&(ez_context_desc){.get_proc_address = no_entry_points}, &context);
    ezd_destroy(NULL);
    return status.code == EZ_NOT_SUPPORTED ? 0 : 1;
}
