/* Apart from its callers, so that a linker's --wrap sees every call. */
#include "script/buffer.h"

#include <stdio.h>
#include <stdlib.h>

void *checked_realloc(void *memory, size_t size) {
    void *grown = realloc(memory, size ? size : 1);
    if (!grown) {
        fprintf(stderr, "out of memory: %zu bytes\n", size);
        abort();
    }
    return grown;
}
