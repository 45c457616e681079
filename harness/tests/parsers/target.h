/* libFuzzer's entry point. Each file of this folder is one program; ci/25-parser-fuzzing.sh runs
 * them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
