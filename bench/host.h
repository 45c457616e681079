/* What the timed programs share: a GL context, a device on it, and a clock. Any failure ends the
 * process. */
#pragma once

#include <easygl/easygl.h>

enum {
    FRAME_SIZE = 512,
    FRAME_BYTES = FRAME_SIZE * FRAME_SIZE * 4
};

/* Makes a GL 3.3 core or ES 3.0 context current, with a FRAME_SIZE pbuffer. */
void open_gl(bool es);

/* The same, with a device on it. */
ez_device *open_device(bool es);

void must(ez_status status);
void require(bool condition, const char *what);

ez_texture *make_texture(ez_device *device, int width, int height, const void *texels);

/* Ends a frame: waits for the driver to finish it. */
void finish_frame(void);

/* Prints the median seconds of one call of `work`, after a call that warms it up. */
void print_time(void (*work)(void *context), void *context);

/* Fails unless the frame is `expected`. Mesa's no-op driver draws nothing, so scripts/bench runs
 * each program once on llvmpipe too. */
void check_frame(const uint8_t *actual, const uint8_t *expected);
void check_device_frame(ez_device *device, const uint8_t *expected);
