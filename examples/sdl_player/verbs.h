/* The verbs that SDL's 2D renderer can play. */
#pragma once

#include "command.h"

#include <SDL.h>

enum {
    MAX_TEXTURES = 64,
    WINDOW_SIZE = 16
};

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *back_buffer; /* SDL cannot resize an offscreen window */
    struct {
        char name[72];
        SDL_Texture *texture;
    } textures[MAX_TEXTURES];
    int texture_count;
    /* SDL takes these with each draw, where XNA keeps them in the device. */
    SDL_BlendMode blend;
    SDL_ScaleMode filter;
    SDL_Rect scissor;
    bool scissor_test, in_batch, has_effect;
    const char *refusal; /* XNA's name for an SDL error in the command being played */
} player;

/* Plays a command. Returns NULL, or what it cannot translate. */
typedef const char *verb_function(player *self, command *given);

typedef struct {
    const char *name;
    verb_function *play;
} verb;

/* Ends with an empty entry. */
extern const verb verbs[];

/* Frees what the last script made. */
void player_reset(player *self);
