/* Plays scripts on libeasygl, whatever the host. */
#pragma once

#include "players/easygl/rig.h"
#include "script/serve.h"

typedef struct player player;

/* Takes the rig. */
player *player_new(rig *r);
void player_free(player *p);

void player_greet(const player *p, const char *driver, buffer *out);

/* `self` is the player. */
player_function player_play;

/* Adds the extension of that name to `hidden`. False, with the reason, if there is none. */
bool player_hide_extension(const char *name, extension_set *hidden, buffer *problem);
