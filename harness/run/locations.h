/* Where the files that ship with glconform are. They are found from the running program, so an
 * installation can be moved, and the build tree has the same layout. Free each with g_free. */
#pragma once

/* The program glconform-player-NAME. */
char *locate_player(const char *name);

/* The shipped "cases" or "goldens", by their real path: relative, if they are below the current
 * folder. */
char *locate_shipped(const char *folder);

/* The goldens that go with `cases`, a folder or a file in it: `goldens` beside a folder that is
 * named `cases`, and inside any other. */
char *locate_goldens_for(const char *cases);
