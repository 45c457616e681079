local probe = require "lib.probe"
local tables = require "lib.tables"

-- White drawn with these factors comes out as the blend factor itself.
local SHOW = { color_source = "BlendFactor", alpha_source = "BlendFactor" }
local FIRST, SECOND = { 230, 73, 142, 41 }, { 12, 200, 99, 180 }

local function expect_factor(color)
  expect_state { blend_factor = color }
  fill {}
  expect_pixels { color = color }
end

case("white_by_default", { rule = "blend.blend_factor" }, function()
  device { size = { 8, 8 } }
  blend(SHOW)
  expect_factor(WHITE)
end)

case("set_alone", { rule = "blend.blend_factor" }, function()
  device { size = { 8, 8 } }
  blend(tables.merge(SHOW, { factor = FIRST }))
  expect_factor(FIRST)
  local color = tables.merge(FIRST)
  for channel = 1, 4 do
    color[channel] = SECOND[channel]
    blend_factor { color = color }
    expect_factor(color)
  end
end)

case("same_state_overwrites", { rule = "blend.blend_factor" }, function()
  local state = tables.merge(SHOW, { factor = FIRST })
  device { size = { 8, 8 } }
  blend(state)
  blend_factor { color = SECOND }
  expect_factor(SECOND)
  blend(state)
  expect_factor(FIRST)
end)

case("set_while_opaque", { rule = "blend.blend_factor" }, function()
  local surface = probe.open("target")
  blend { factor = FIRST }
  surface:quad { color = RED }
  blend(tables.merge(SHOW, { factor = FIRST }))
  surface:quad {}
  surface:expect { color = FIRST }
end)

-- One step at the top of the range is where a wrong divisor shows most.
case("exact_near_white", { rule = "blend.blend_factor" }, function()
  device { size = { 1, 1 } }
  for _, factor in ipairs { WHITE, { 254, 253, 252, 251 } } do
    blend { color_source = "BlendFactor", alpha_source = "BlendFactor", factor = factor }
    fill {}
    expect_pixels { color = factor }
  end
end)
