#include "players/easygl/session.h"

const verb_handler display_handlers[] = {{0}};

void display_end_script(session *s) {
    (void)s;
}
