-- What goes into and comes out of each stage.
local assembly = require "lib.assembly"
local probe = require "lib.probe"
local tables = require "lib.tables"

local SEMANTICS = "shader.semantics"

local function apply(fields)
  fields.id = "effect"
  compiled_effect(fields)
  apply_effect { effect = "effect" }
end

-- One triangle over the viewport, with `rest` after each position.
local function cover(layout, rest)
  layout = "Position:Vector2," .. layout
  local rows = { { -3, 3, rest }, { 9, 3, rest }, { -3, -9, rest } }
  draw_user { count = 1, layout = layout, data = vertices(layout, rows) }
end

case("inputs_by_usage", { rule = SEMANTICS }, function()
  device { size = { 1, 1 } }
  apply {
    vertex = [[
vs_2_0
dcl_texcoord1 v0
dcl_normal v2
dcl_color1 v3
dcl_position v5
dcl_texcoord0 v7
mov oPos, v5
mov oT0.x, v0.x
mov oT0.y, v2.x
mov oT0.z, v3.x
mov oT0.w, v7.x]],
    pixel = assembly.SHOW_COORDINATE,
  }
  cover(
    "Color:Color,TextureCoordinate:Single,Color1:Color,TextureCoordinate1:Single,Normal:Single",
    { WHITE, 0.8, { 153, 0, 0, 0 }, 0.2, 0.4 }
  )
  expect_pixels { color = { 51, 102, 153, 204 } }
end)

case("varyings_by_usage", { rule = SEMANTICS }, function()
  device { size = { 1, 1 } }
  apply {
    vertex = [[
vs_3_0
def c0, 0.2, 0.4, 0.6, 0.8
dcl_position v0
dcl_texcoord5 o0
dcl_color1 o1
dcl_position o2
dcl_normal o3
dcl_texcoord0 o4
dcl_color0 o5
mov o0, c0.x
mov o1, c0.y
mov o2, v0
mov o3, c0.z
mov o4, c0.w
mov o5, -c0]],
    pixel = [[
ps_3_0
dcl_texcoord0 v0
dcl_normal v1
dcl_texcoord5 v2
dcl_color1 v3
mov oC0.x, v2
mov oC0.y, v3
mov oC0.z, v1
mov oC0.w, v0]],
  }
  assembly.expect_fill { 51, 102, 153, 204 }
end)

-- Each vertex shader hands on 2, -1, 0.5 and 1.5, and each pixel shader shows a quarter of that plus 0.25.
local WIDE, SHOW = "def c0, 2, -1, 0.5, 1.5\ndcl_position v0\n", "def c0, 0.25, 0, 0, 0\n"
local CLAMPED, UNCLAMPED = { 127.5, 63.75, 95.625, 127.5 }, { 191.25, 0, 95.625, 159.375 }

for name, entry in pairs {
  model_2_color = {
    "vs_2_0\n" .. WIDE .. "mov oPos, v0\nmov oD0, c0",
    "ps_2_0\n" .. SHOW .. "dcl v0\nmad r0, v0, c0.x, c0.x\nmov oC0, r0",
    CLAMPED,
  },
  model_2_coordinate = {
    "vs_2_0\n" .. WIDE .. "mov oPos, v0\nmov oT3, c0",
    "ps_2_0\n" .. SHOW .. "dcl t3\nmad r0, t3, c0.x, c0.x\nmov oC0, r0",
    UNCLAMPED,
  },
  model_3_color = {
    "vs_3_0\n" .. WIDE .. "dcl_position o0\ndcl_color o1\nmov o0, v0\nmov o1, c0",
    "ps_3_0\n" .. SHOW .. "dcl_color v0\nmad oC0, v0, c0.x, c0.x",
    UNCLAMPED,
  },
} do
  case("range." .. name, { rule = "shader.color_range" }, function()
    device { size = { 1, 1 } }
    apply { vertex = entry[1], pixel = entry[2] }
    assembly.expect_fill(entry[3])
  end)
end

probe.cases(probe.BOTH_KINDS, "clip_space", { rule = { "shader.clip_space", "depth.clip_range" } }, function(kind)
  local surface = probe.open(kind)
  surface:prime { color = BLUE, depth = 0.4 }
  apply { vertex = assembly.PLAIN_VERTEX, pixel = assembly.flat(GREEN) }
  for x, depth in ipairs { -0.1, 0.01, 0.39, 0.41, 1.1 } do
    surface:quad { rect = { x, 1, 1, 2 }, depth = depth, effect = false }
  end
  surface:expect { rect = { 2, 1, 2, 2 }, color = GREEN, outside = BLUE }
end)

-- A step of one pixel is 20 steps of colour, so half a pixel shows.
local VPOS = [[
ps_3_0
def c0, 0.07843137, 0, 1, 0
dcl vPos.xy
mul oC0.xy, vPos, c0.x
mov oC0.zw, c0.z]]

local function position_color(x, y)
  return { 20 * x, 20 * y, 255, 255 }
end

probe.cases(probe.BOTH_KINDS, "vpos", { rule = "shader.vpos" }, function(kind)
  local surface = probe.open(kind, { size = { 8, 6 } })
  apply { vertex = assembly.PLAIN_VERTEX_3, pixel = VPOS }
  fill { effect = false }
  surface:expect { color = position_color }
end)

probe.cases(probe.BOTH_KINDS, "vpos_ignores_the_viewport", { rule = "shader.vpos" }, function(kind)
  local surface, rect = probe.open(kind), { 2, 1, 5, 3 }
  viewport { rect = rect }
  apply { vertex = assembly.PLAIN_VERTEX_3, pixel = VPOS }
  fill { effect = false }
  surface:expect { rect = rect, color = position_color, outside = BLACK }
end)

case("vpos_follows_the_target", { rule = "shader.vpos" }, function()
  device { size = { 4, 9 } }
  target { id = "canvas", size = { 6, 3 } }
  apply { vertex = assembly.PLAIN_VERTEX_3, pixel = VPOS }
  set_targets { targets = "canvas" }
  fill { effect = false }
  set_targets {}
  fill { effect = false }
  expect_pixels { color = position_color }
  expect_pixels { from = "canvas", color = position_color }
end)

local VFACE = [[
ps_3_0
def c0, 0, 1, 0, 1
dcl vFace
cmp oC0, vFace, c0, c0.yxzw]]

for preset, shown in pairs {
  CullNone = { GREEN, RED },
  CullClockwise = { BLACK, RED },
  CullCounterClockwise = { GREEN, BLACK },
} do
  local name = "vface." .. tables.snake_case(preset)
  probe.cases(probe.BOTH_KINDS, name, { rule = "shader.vface" }, function(kind)
    local surface, left = probe.open(kind), { 0, 0, 4, 8 }
    rasterizer { preset = preset }
    apply { vertex = assembly.PLAIN_VERTEX_3, pixel = VFACE }
    surface:quad { rect = left, effect = false }
    surface:quad { rect = { 4, 0, 4, 8 }, effect = false, winding = "CounterClockwise" }
    surface:expect { rect = left, color = shown[1], outside = shown[2] }
  end)
end

local KILLING = {
  parameters = { "float4 Test" },
  vertex = assembly.PLAIN_VERTEX,
  pixel = "ps_2_0\ndef c1, 0, 1, 0, 1\nmov r0, Test\ntexkill r0\nmov oC0, c1",
}

-- w stays at zero, since the documentation ignores it and GPUs do not.
case("texkill.components", { rule = "shader.texkill" }, function()
  device { size = { 5, 1 } }
  clear { color = BLUE }
  apply(KILLING)
  for x, test in ipairs { { -0.01, 1, 1 }, { 1, -0.01, 1 }, { 1, 1, -0.01 }, { 0, 0, 0 }, { 1, 1, 1 } } do
    set_parameter { effect = "effect", name = "Test", values = { test, 0 } }
    apply_effect { effect = "effect" }
    quad { rect = { x - 1, 0, 1, 1 }, effect = false }
  end
  expect_pixels { rect = { 3, 0, 2, 1 }, color = GREEN, outside = BLUE }
end)

case("texkill.spares_depth_and_stencil", { rule = "shader.texkill" }, function()
  local surface, kept = probe.open("back_buffer"), { 4, 0, 4, 8 }
  surface:prime { color = BLUE, depth = 0.75, stencil = 3 }
  depth_stencil { stencil_test = true, stencil_pass = "Increment" }
  apply {
    vertex = assembly.TEXTURED_VERTEX,
    pixel = "ps_2_0\ndef c0, 0, 1, 0, 1\ndcl t0.xy\nmov r0, t0.x\ntexkill r0\nmov oC0, c0",
  }
  surface:quad { depth = 0.25, uv = { -4.25, 0, 3.75, 0 }, effect = false }
  surface:expect_aspects {
    color = probe.layers(BLUE, { kept, GREEN }),
    depth = probe.layers(0.75, { kept, 0.25 }),
    stencil = probe.layers(3, { kept, 4 }),
  }
end)

-- ES 2 and WebGL 1, the profiles without MaxMipLevel, can write depth only with an extension.
case("depth_output", { rule = "shader.depth_output", needs = "max_mip_level" }, function()
  local surface, near = probe.open("back_buffer"), { 0, 0, 4, 8 }
  surface:prime { color = BLUE, depth = 0.5 }
  apply {
    vertex = assembly.TEXTURED_VERTEX,
    pixel = "ps_2_0\ndef c0, 0, 1, 0, 1\ndcl t0.xy\nmov oC0, c0\nmov oDepth, t0.x",
  }
  surface:quad { rect = near, depth = 0.9, uv = { 0.25, 0, 0.25, 0 }, effect = false }
  surface:quad { rect = { 4, 0, 4, 8 }, depth = 0.1, uv = { 0.75, 0, 0.75, 0 }, effect = false }
  surface:expect_aspects { color = probe.layers(BLUE, { near, GREEN }), depth = probe.layers(0.5, { near, 0.25 }) }
end)
