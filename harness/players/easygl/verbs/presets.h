/* The library's state objects, by the script's names for them. */
#pragma once

#include "players/easygl/session.h"

extern const ez_blend_state *const blend_presets[];
extern const ez_depth_stencil_state *const depth_stencil_presets[];
extern const ez_rasterizer_state *const rasterizer_presets[];
extern const ez_sampler_state *const sampler_presets[];
