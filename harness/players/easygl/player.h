/* Plays scripts on libeasygl, whatever the host. */
#pragma once

#include "players/easygl/rig.h"

/* Greets on `output`, answers requests until standard input ends, and closes the rig. If `r` is
 * NULL the greeting says that `problem` is why. Returns the exit status. */
int player_serve(rig *r, const char *driver, const buffer *problem, int output);
