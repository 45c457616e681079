local probe = require "lib.probe"
local tables = require "lib.tables"

local GROUND, INK = { 20, 40, 60, 80 }, { 150, 170, 190, 110 }

local function masked(mask, ink)
  return tables.generate(1, 4, function(channel)
    return (mask >> (channel - 1) & 1 == 1 and ink or GROUND)[channel]
  end)
end

for name, mask in pairs { None = 0, Red = 1, Green = 2, Blue = 4, Alpha = 8 } do
  case(name:lower(), { rule = "blend.write_mask" }, function()
    device { size = { 8, 8 } }
    clear { color = GROUND }
    blend { write = name }
    fill { color = INK }
    expect_pixels { color = masked(mask, INK) }
    blend {}
    fill { color = INK }
    expect_pixels { color = INK }
  end)
end

-- In Gray code order, so that each mask differs from the last in one channel.
case("every_mask", { rule = "blend.write_mask" }, function()
  local surface = probe.open("target", { size = { 16, 4 } })
  clear { color = GROUND }
  for x = 0, 15 do
    blend { write = x ~ x >> 1 }
    surface:quad { rect = { x, 0, 1, 3 }, color = INK }
  end
  surface:expect {
    color = function(x, y)
      return y < 3 and masked(x ~ x >> 1, INK) or GROUND
    end,
  }
  surface:golden()
end)

case("after_blending", { rule = "blend.write_mask" }, function()
  device { size = { 8, 8 } }
  clear { color = GROUND }
  blend { color_destination = "One", alpha_destination = "One", write = { "Green", "Alpha" } }
  fill { color = INK }
  expect_pixels { color = masked(10, { 170, 210, 250, 190 }) }
end)

case("sprite", { rule = "blend.write_mask" }, function()
  device { size = { 8, 8 } }
  clear { color = BLACK }
  texture { id = "white", size = { 1, 1 }, data = WHITE }
  blend { write = "Red" }
  begin_sprites { keep = "Blend" }
  sprite { texture = "white", rect = probe.WHOLE }
  end_sprites {}
  expect_pixels { color = RED }
end)

case("leaves_depth_and_stencil", { rule = "blend.write_mask" }, function()
  local surface = probe.open("back_buffer")
  blend { write = "None" }
  surface:prime { color = WHITE, depth = 0.25, stencil = 7 }
  surface:expect_aspects { color = BLACK, depth = 0.25, stencil = 7 }
end)

for _, kind in ipairs { "msaa_back_buffer", "msaa_target" } do
  case("not_on_resolve." .. kind, { rule = { "blend.write_mask", "target.resolve" }, needs = "msaa" }, function()
    local surface = probe.open(kind)
    clear { color = GROUND }
    blend { write = "Green" }
    surface:quad { color = INK }
    surface:expect { color = masked(2, INK) }
  end)
end
