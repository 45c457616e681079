-- A host that uses GL itself between the renderer's calls.
local matrix = require "lib.matrix"
local pictures = require "lib.pictures"
local probe = require "lib.probe"
local tables = require "lib.tables"
local tiles = require "lib.tiles"

local OPTIONS = { rule = "driver.shared_with_host" }

probe.cases(probe.BOTH_KINDS, "clear", OPTIONS, function(kind)
  local surface = probe.create(kind)
  local wanted = { color = { 10, 20, 30, 40 }, depth = 0.25, stencil = 5 }
  clear(tables.merge(wanted, { options = 7 }))
  surface:prime { color = RED, depth = 0.125, stencil = 9 }
  disturb_gl {}
  clear(tables.merge(wanted, { options = 7 }))
  surface:expect_aspects(wanted)
end)

case("same_draw_again", OPTIONS, function()
  tiles.start { depth_format = "Depth24Stencil8" }
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(0, 12))
  pictures.upload("white", 1, 1, WHITE)
  tiles.apply_effect { texture = "white" }
  blend { color_source = "BlendFactor", alpha_source = "BlendFactor" }
  depth_stencil { stencil_test = true }
  draw_indexed { count = 2 }
  disturb_gl {}
  draw_indexed { count = 2, start_index = 6 }
  tiles.expect { 0, 3 }
end)

-- GL's own sampling is linear, and wraps.
case("samplers", OPTIONS, function()
  device { size = { 4, 1 } }
  local picture = pictures.patterned("t", 2, 1)
  sampler { preset = "PointClamp" }
  basic_effect { texture = "t" }
  quad { rect = { 0, 0, 4, 1 }, effect = false }
  disturb_gl {}
  quad { rect = { 0, 0, 4, 1 }, uv = { 0.0625, 0, 1.5625, 1 }, effect = false }
  expect_pixels {
    color = function(x)
      return picture.at(math.min(x, 1), 0)
    end,
  }
end)

case("row_alignment", OPTIONS, function()
  device { size = { 3, 2 } }
  disturb_gl {}
  local picture = pictures.patterned("t", 3, 2)
  probe.blit("t", { rect = { 0, 0, 3, 2 } })
  expect_pixels { color = picture.at }
end)

-- A row length that the host has left behind would take the rows from past the caller's array.
case("byte_order_and_rows", tables.merge(OPTIONS, { needs = "sized_formats" }), function()
  device { size = { 1, 2 } }
  disturb_gl {}
  texture { id = "t", size = { 1, 2 }, format = "Bgra4444", data = { "u16", 0xF006, 0x3F00 } }
  probe.blit("t", { rect = { 0, 0, 1, 2 } })
  expect_pixels { rect = { 0, 0, 1, 1 }, color = { 0, 0, 102, 255 }, outside = { 255, 0, 0, 51 } }
end)

case("translucent_upload", OPTIONS, function()
  device { size = { 1, 2 } }
  disturb_gl {}
  texture { id = "t", size = { 1, 2 }, data = { 200, 100, 50, 128, 1, 2, 3, 0 } }
  probe.blit("t", { rect = { 0, 0, 1, 2 } })
  expect_pixels { rect = { 0, 0, 1, 1 }, color = { 200, 100, 50, 128 }, outside = { 1, 2, 3, 0 } }
end)

-- An element that no stream has reads as 0, 0, 0, 1.
case("absent_inputs", OPTIONS, function()
  device { size = { 1, 1 } }
  custom_effect {
    id = "absent",
    vertex = "varying vec4 Shade;"
      .. " void main() { gl_Position = ez_Input0; Shade = 0.2 + 0.2 * (ez_Input2 + ez_Input15); }",
    fragment = "varying vec4 Shade; void main() { ez_Output0 = Shade; }",
  }
  apply_effect { effect = "absent" }
  disturb_gl {}
  fill { effect = false }
  expect_pixels { color = { 51, 51, 51, 153 } }
end)

case("while_lost", OPTIONS, function()
  device {}
  lose_context {}
  reset_calls {}
  disturb_gl {}
  expect_calls { count = 0 }
end)

case("absent_position", OPTIONS, function()
  device { size = { 2, 2 }, depth_format = "None" }
  basic_effect { world = matrix.translation(-0.875, 0.875, 0), vertex_color = true }
  disturb_gl {}
  draw_user { primitive = "PointListEXT", count = 1, layout = "Color:Color", data = GREEN }
  expect_pixels { rect = { 0, 0, 1, 1 }, color = GREEN, outside = BLACK }
end)
