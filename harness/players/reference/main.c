/* glconform-player-reference [--without CAPABILITY]... */
#include "players/reference/player.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    reference_player player = {reference_capabilities()};
    for (int i = 1; i < argc; i += 2) {
        const bool well_formed = i + 1 < argc && strcmp(argv[i], "--without") == 0;
        const capability lacking =
            well_formed ? capability_find(argv[i + 1], strlen(argv[i + 1])) : CAPABILITY_COUNT;
        if (lacking == CAPABILITY_COUNT) {
            fprintf(stderr, "usage: %s [--without CAPABILITY]...\n", argv[0]);
            return 2;
        }
        player.capabilities &= ~((capability_set)1 << lacking);
    }
    const int output = serve_claim_output();
    buffer greeting = {0};
    reference_greet(&player, &greeting);
    const bool greeted = serve_flush(output, &greeting);
    buffer_free(&greeting);
    return greeted ? serve(reference_play, &player, output) : 1;
}
