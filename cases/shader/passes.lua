local assembly = require "lib.assembly"
local probe = require "lib.probe"

local PASSES, STATES = "shader.passes", "shader.pass_states"
local flat = assembly.flat

case("parameter_changes_between", { rule = PASSES }, function()
  device { size = { 3, 1 } }
  compiled_effect {
    id = "effect",
    parameters = { "float Gain", "float4 Paint" },
    vertex = assembly.PLAIN_VERTEX,
    passes = { { pixel = assembly.PAINT }, { pixel = "ps_2_0\nmov r0, Paint.wzyx\nmul r0, r0, Gain.x\nmov oC0, r0" } },
  }
  set_parameter { effect = "effect", name = "Gain", values = 2 }
  for x, paint in ipairs { { 0.2, 0.4, 0.6, 0.8 }, { 0.1, 0.2, 0.3, 0.4 }, { 1, 0, 0.2, 1 } } do
    set_parameter { effect = "effect", name = "Paint", values = paint }
    apply_effect { effect = "effect", pass = (x - 1) % 2 }
    quad { rect = { x - 1, 0, 1, 1 }, effect = false }
  end
  local shown = { [0] = { 51, 102, 153, 204 }, { 204, 153, 102, 51 }, { 255, 0, 51, 255 } }
  expect_pixels {
    color = function(x)
      return shown[x]
    end,
  }
end)

case("techniques", { rule = PASSES }, function()
  device { size = { 1, 1 } }
  compiled_effect {
    id = "effect",
    vertex = assembly.PLAIN_VERTEX,
    techniques = { { { pixel = flat(RED) } }, { { pixel = flat(GREEN) }, { pixel = flat(BLUE) } } },
  }
  for _, entry in ipairs { { 1, 1, BLUE }, { 0, 0, RED }, { 1, 0, GREEN } } do
    apply_effect { effect = "effect", technique = entry[1], pass = entry[2] }
    assembly.expect_fill(entry[3])
  end
end)

case("pixel_shader_alone", { rule = PASSES }, function()
  device { size = { 4, 1 } }
  clear { color = BLUE }
  compiled_effect {
    id = "moved",
    parameters = { "float4 Offset" },
    vertex = "vs_2_0\ndcl_position v0\nadd oPos, v0, Offset",
    pixel = flat(RED),
  }
  compiled_effect { id = "green", pixel = flat(GREEN) }
  set_parameter { effect = "moved", name = "Offset", values = { 1, 0, 0, 0 } }
  apply_effect { effect = "moved" }
  apply_effect { effect = "green" }
  quad { rect = { 0, 0, 1, 1 }, effect = false }
  expect_pixels { rect = { 2, 0, 1, 1 }, color = GREEN, outside = BLUE }
end)

case("alternates_with_a_stock_effect", { rule = PASSES }, function()
  device { size = { 1, 1 } }
  assembly.create_paint("paint", { 0, 1, 0, 1 })
  for _ = 1, 2 do
    apply_effect { effect = "paint" }
    assembly.expect_fill(GREEN)
    fill { color = RED }
    expect_pixels { color = RED }
  end
end)

local GROUND, INK = { 40, 80, 120, 160 }, { 100, 50, 20, 51 }

-- The device's states are the defaults, so it does not matter what becomes of those that a pass leaves out.
local function apply_with(states, color)
  compiled_effect { id = "effect", vertex = assembly.PLAIN_VERTEX, pixel = flat(color or INK), states = states }
  apply_effect { effect = "effect" }
end

local ADDITIVE = { AlphaBlendEnable = true, SrcBlend = "One", DestBlend = "One" }

for name, entry in pairs {
  additive = { ADDITIVE, { 140, 130, 140, 211 }, "blend.factors" },
  source_alpha = {
    { AlphaBlendEnable = true, SrcBlend = "SrcAlpha", DestBlend = "InvSrcAlpha" },
    { 52, 74, 100, 138.2 },
    "blend.factors",
  },
  separate_alpha = {
    {
      AlphaBlendEnable = true,
      SeparateAlphaBlendEnable = true,
      SrcBlend = "One",
      DestBlend = "One",
      SrcBlendAlpha = "Zero",
      DestBlendAlpha = "One",
    },
    { 140, 130, 140, 160 },
    "blend.separate_alpha",
  },
  blend_function = {
    { AlphaBlendEnable = true, SrcBlend = "One", DestBlend = "One", BlendOp = "RevSubtract" },
    { 0, 30, 100, 109 },
    "blend.functions",
  },
  write_mask = { { ColorWriteEnable = 5 }, { 100, 80, 20, 160 }, "blend.write_mask" },
} do
  case("states." .. name, { rule = { STATES, entry[3] } }, function()
    device { size = { 1, 1 } }
    clear { color = GROUND }
    apply_with(entry[1])
    assembly.expect_fill(entry[2])
  end)
end

case("states.blending_off", { rule = STATES }, function()
  device { size = { 1, 1 } }
  clear { color = GROUND }
  blend { preset = "Additive" }
  apply_with { AlphaBlendEnable = false }
  assembly.expect_fill(INK)
end)

probe.cases(probe.BOTH_KINDS, "states.cull_mode", { rule = { STATES, "raster.culling" } }, function(kind)
  local surface = probe.open(kind)
  apply_with({ CullMode = "CW" }, GREEN)
  surface:quad { rect = { 0, 0, 4, 8 }, effect = false }
  surface:quad { rect = { 4, 0, 4, 8 }, effect = false, winding = "CounterClockwise" }
  surface:expect { rect = { 4, 0, 4, 8 }, color = GREEN, outside = BLACK }
end)

case("states.depth", { rule = { STATES, "depth.functions", "depth.write" } }, function()
  local surface = probe.open("back_buffer")
  surface:prime { color = RED, depth = 0.5 }
  apply_with({ ZFunc = "Greater", ZWriteEnable = false }, GREEN)
  surface:quad { rect = { 0, 0, 4, 8 }, depth = 0.25, effect = false }
  surface:quad { rect = { 4, 0, 4, 8 }, depth = 0.75, effect = false }
  surface:expect_aspects { color = probe.layers(RED, { { 4, 0, 4, 8 }, GREEN }), depth = 0.5 }
end)

case("states.stencil", { rule = { STATES, "stencil.operations" } }, function()
  local surface, mark = probe.open("back_buffer"), { 1, 2, 3, 4 }
  apply_with { StencilEnable = true, StencilPass = "Replace", StencilRef = 9 }
  surface:quad { rect = mark, effect = false }
  surface:expect_stencil(probe.layers(0, { mark, 9 }))
end)

case("states.replaced_by_the_game", { rule = STATES }, function()
  device { size = { 1, 1 } }
  clear { color = GROUND }
  apply_with(ADDITIVE)
  blend { preset = "Opaque" }
  assembly.expect_fill(INK)
end)

case("states.outlast_the_effect", { rule = STATES }, function()
  device { size = { 1, 1 } }
  clear { color = GROUND }
  apply_with(ADDITIVE)
  fill { color = { 1, 2, 3, 4 } }
  expect_pixels { color = { 41, 82, 123, 164 } }
end)

case("states.of_each_pass", { rule = STATES }, function()
  device { size = { 1, 1 } }
  compiled_effect {
    id = "effect",
    vertex = assembly.PLAIN_VERTEX,
    passes = {
      { pixel = flat(GROUND), states = { AlphaBlendEnable = false } },
      { pixel = flat(INK), states = ADDITIVE },
    },
  }
  for _ = 1, 2 do
    for pass = 0, 1 do
      apply_effect { effect = "effect", pass = pass }
      fill { effect = false }
    end
    expect_pixels { color = { 140, 130, 140, 211 } }
  end
end)

-- Each pass draws all the sprites, and its states outrank the batch's.
case("states.under_sprite_batch", { rule = { STATES, "sprite_batch.custom_effect" } }, function()
  device { size = { 1, 1 } }
  texture { id = "white", size = { 1, 1 }, data = WHITE }
  compiled_effect { id = "effect", passes = { { pixel = flat(GROUND) }, { pixel = flat(INK), states = ADDITIVE } } }
  begin_sprites { effect = "effect", blend = "Opaque" }
  sprite { texture = "white" }
  end_sprites {}
  expect_pixels { color = { 140, 130, 140, 211 } }
end)
