-- A 32 by 32 texture whose six levels are flat colours, so that a pixel tells which level was sampled.
local probe = require "lib.probe"
local sprites = require "lib.sprites"

local levels = {}

levels.COLORS = {
  [0] = { 250, 10, 10, 255 }, { 10, 250, 10, 255 }, { 10, 10, 250, 255 },
  { 250, 250, 10, 255 }, { 10, 250, 250, 255 }, { 250, 10, 250, 255 },
}

function levels.create()
  texture { id = "levels", size = { 32, 32 }, mips = true }
  for level = 0, 5 do
    local size = 32 >> level
    set_texture_data { texture = "levels", level = level, data = texels(size, size, probe.layers(levels.COLORS[level])) }
  end
end

-- Draws the texture at this size in the top left corner, with the device's sampler state.
function levels.draw(width, height)
  sprites.blit({ id = "levels" }, { rect = { 0, 0, width, height or width } })
end

-- Expects the corner to show one level. `condition` may hold `when` and `unless`.
function levels.expect(level, condition)
  condition = condition or {}
  expect_pixels { rect = { 0, 0, 1, 1 }, color = levels.COLORS[level], when = condition.when, unless = condition.unless }
end

return levels
