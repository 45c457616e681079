/* Plays failures again, alone in a fresh player, to tell the steady from the flaky and from those
 * that depend on the cases before them. */
#pragma once

#include "run/tally.h"

/* Amends the cells of `run->suspects`. Only one that the flakes file lists can come to pass. */
void retry_suspects(tally *run);
