/* The palettised display layer: render opcodes, indexed textures, tilemaps, screens, meshes, a
 * sprite batch and text, on libeasygl's public API. docs/display.md is the manual. */
#pragma once

#include <easygl/display/batch.h>
#include <easygl/display/console.h>
#include <easygl/display/core.h>
#include <easygl/display/mesh.h>
#include <easygl/display/render.h>
#include <easygl/display/screen.h>
#include <easygl/display/shader.h>
#include <easygl/display/shapes.h>
#include <easygl/display/texture.h>
