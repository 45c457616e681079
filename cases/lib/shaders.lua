-- Custom effects that several areas share. Each new source costs a software driver a compilation.
local tiles = require "lib.tiles"

local shaders = {}

shaders.SHADE_FRAGMENT = "varying vec4 Shade; void main() { ez_Output0 = Shade; }"

-- Applies an effect for lib.tiles that takes the first four vertex elements: a position, a colour,
-- an offset added to the position, and a second colour whose red, green and blue are added to the first.
function shaders.apply_summing()
  custom_effect {
    id = "summing",
    vertex = [[
uniform mat4 Projection;
varying vec4 Shade;
void main() {
  gl_Position = Projection * vec4(ez_Input0.xyz + ez_Input2.xyz, ez_Input2.w);
  Shade = ez_Input1 + vec4(ez_Input3.rgb, 0.0);
}]],
    fragment = shaders.SHADE_FRAGMENT,
  }
  set_uniform { effect = "summing", name = "Projection", values = tiles.PROJECTION }
  apply_effect { effect = "summing" }
end

-- Creates the sprite effect "tinted": texel times colour, with red and blue swapped, times the uniform Tint.
function shaders.create_tinted(tint)
  custom_effect {
    id = "tinted",
    fragment = [[
uniform sampler2D ez_Texture0;
uniform vec4 Tint;
void main() { ez_Output0 = (texture2D(ez_Texture0, ez_TexCoord) * ez_Color).bgra * Tint; }]],
  }
  set_uniform { effect = "tinted", name = "Tint", values = tint }
end

-- Creates the sprite effect "second_slot", which shows texture 1 and never samples texture 0.
function shaders.create_second_slot()
  custom_effect {
    id = "second_slot",
    fragment = "uniform sampler2D ez_Texture1; void main() { ez_Output0 = texture2D(ez_Texture1, ez_TexCoord); }",
  }
end

local LOOKUP_VERTEX = [[
varying vec3 Place;
void main() { gl_Position = ez_Input0; Place = ez_Input1.xyz; }]]

local LOOKUP_FRAGMENTS = {
  cube = "uniform samplerCube ez_Texture0; varying vec3 Place;"
    .. " void main() { ez_Output0 = textureCube(ez_Texture0, Place); }",
  volume = "uniform sampler3D ez_Texture0; varying vec3 Place;"
    .. " void main() { ez_Output0 = texture3D(ez_Texture0, Place); }",
}

-- Applies an effect that samples texture 0, a "cube" or a "volume", at the second vertex element.
function shaders.apply_lookup(kind)
  custom_effect { id = "lookup", vertex = LOOKUP_VERTEX, fragment = LOOKUP_FRAGMENTS[kind] }
  apply_effect { effect = "lookup" }
end

return shaders
