/* A renderer that has GL's pixel centres draws every slope half a pixel off. That is one fault, so
 * the cases that are about something else judge its pictures by its own centres. */
#pragma once

#include "judge/judge.h"
#include "run/link.h"

typedef struct built_case built_case;
typedef struct centre_check centre_check;

/* Starts nothing yet. `player` is copied, and `reference` is taken. */
centre_check *centre_check_new(const player_link *player, player_link *reference);
void centre_check_free(centre_check *check);

/* Judges `answer` again, into `judged`, if a picture was wrong, the case's rules allow either
 * centres, and the player turns out to have GL's. Any thread may call it. */
void centre_check_rejudge(centre_check *check, const built_case *built, const greeting *player,
                          const reply *answer, golden_store *goldens, verdict *judged);
