#include "suite/names.h"

#include "suite/suite.h"

enum {
    MAX_NAME_LENGTH = 120
};

bool name_suits_file(const char *name) {
    for (const char *at = name; *at; at++) {
        if (g_ascii_iscntrl(*at) || strchr(",@*?", *at)) {
            return false;
        }
    }
    return name[0] && name[0] != '.' && name[0] != '#' && g_utf8_validate(name, -1, NULL) &&
           !g_str_has_suffix(name, ".band");
}

bool name_is_valid(const char *name) {
    size_t length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.");
    return name[length] == '\0' && length <= MAX_NAME_LENGTH && name_suits_file(name);
}

bool globs_may_match(const char *const *globs, const char *prefix) {
    for (const char *const *glob = globs; *glob; glob++) {
        if (strncmp(*glob, prefix, MIN(strcspn(*glob, "*?"), strlen(prefix))) == 0) {
            return true;
        }
    }
    return !globs[0];
}

bool suite_globs_match(const char *const *globs, const char *name) {
    for (const char *const *glob = globs; glob && *glob; glob++) {
        if (g_pattern_match_simple(*glob, name)) {
            return true;
        }
    }
    return !globs || !globs[0];
}
