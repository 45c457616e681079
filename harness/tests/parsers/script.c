#include "script/script.h"
#include "tests/parsers/target.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    script *parsed = script_new();
    if (!script_parse(parsed, (const char *)data, size) && !script_error(parsed)[0]) {
        abort();
    }
    script_free(parsed);
    return 0;
}
