/* A mistake in what the user gave: an option, a case or a list. Its message names file and line. */
#pragma once

#include <glib.h>

#define INPUT_ERROR (g_quark_from_static_string("glconform-input"))
