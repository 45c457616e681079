#include "players/reference/player.h"

int main(void) {
    reference_player player = {reference_capabilities()};
    const int output = serve_claim_output();
    buffer greeting = {0};
    reference_greet(&player, &greeting);
    const bool greeted = serve_flush(output, &greeting);
    buffer_free(&greeting);
    return greeted ? serve(reference_play, &player, output) : 1;
}
