/* Shorthand for making and checking results. */
#pragma once

#include <easygl/types.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define SUCCESS ((ez_status){EZ_OK, NULL})

/* Returns a refusal from the calling function unless `condition` holds. */
#define REQUIRE(condition, code, message)        \
    do {                                         \
        if (__builtin_expect(!(condition), 0)) { \
            return (ez_status){code, message};   \
        }                                        \
    } while (0)

#define NO_MEMORY ((ez_status){EZ_OUT_OF_MEMORY, "out of memory"})
#define REQUIRE_MEMORY(pointer) REQUIRE(pointer, EZ_OUT_OF_MEMORY, NO_MEMORY.message)

#define REQUIRE_ENUM(value, last, what) \
    REQUIRE((unsigned)(value) <= (last), EZ_ARGUMENT_OUT_OF_RANGE, "no such " what)
