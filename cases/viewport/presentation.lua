local probe = require "lib.probe"

local RULES = {
  Letterbox = "viewport.letterbox",
  Overscan = "viewport.overscan",
  Stretch = "viewport.stretch",
  NativeBackBuffer = "viewport.native",
  FixedHeightDynamicWidth = "viewport.fixed_height",
}

-- `picture` is where the game's picture lies in the drawable, and `seen` the size that the game sees.
local LAYOUTS = {
  bars_above = { "Letterbox", size = { 8, 4 }, drawable = { 16, 16 }, picture = { 0, 4, 16, 8 } },
  bars_beside = { "Letterbox", size = { 4, 4 }, drawable = { 20, 12 }, picture = { 4, 0, 12, 12 } },
  shrunk = { "Letterbox", size = { 32, 16 }, drawable = { 16, 12 }, picture = { 0, 2, 16, 8 } },
  height_rounded_up = { "Letterbox", size = { 7, 3 }, drawable = { 16, 16 }, picture = { 0, 5, 16, 7 } },
  width_rounded_up = { "Letterbox", size = { 3, 7 }, drawable = { 16, 16 }, picture = { 5, 0, 7, 16 } },
  height_rounded_down = { "Letterbox", size = { 5, 2 }, drawable = { 16, 15 }, picture = { 0, 4, 16, 6 } },
  width_rounded_down = { "Letterbox", size = { 2, 5 }, drawable = { 15, 16 }, picture = { 4, 0, 6, 16 } },
  sides_cut = { "Overscan", size = { 8, 4 }, drawable = { 12, 8 }, picture = { -2, 0, 16, 8 } },
  top_cut = { "Overscan", size = { 4, 8 }, drawable = { 12, 16 }, picture = { 0, -4, 12, 24 } },
  stretched = { "Stretch", size = { 8, 4 }, drawable = { 16, 12 }, picture = { 0, 0, 16, 12 } },
  native = { "NativeBackBuffer", size = { 4, 4 }, drawable = { 16, 12 }, seen = { 16, 12 } },
  widened = { "FixedHeightDynamicWidth", size = { 5, 4 }, drawable = { 16, 8 }, seen = { 8, 4 } },
  widened_rounded_up = { "FixedHeightDynamicWidth", size = { 5, 4 }, drawable = { 15, 9 }, seen = { 7, 4 } },
  widened_rounded_down = { "FixedHeightDynamicWidth", size = { 9, 4 }, drawable = { 14, 9 }, seen = { 6, 4 } },
}

local function open(layout, samples)
  device { presentation = layout[1], size = layout.size, drawable = layout.drawable, samples = samples }
  clear { color = BLUE }
  return layout.seen or layout.size, layout.picture or { 0, 0, table.unpack(layout.drawable) }
end

-- Where a rectangle in the game's units lies in the drawable, for scales that need no rounding.
local function mapped(rect, seen, picture)
  local across, down = picture[3] / seen[1], picture[4] / seen[2]
  return { picture[1] + rect[1] * across, picture[2] + rect[2] * down, rect[3] * across, rect[4] * down }
end

for name, layout in pairs(LAYOUTS) do
  local rule_id = RULES[layout[1]]

  case(name, { rule = rule_id }, function()
    local seen, picture = open(layout)
    local whole = { 0, 0, seen[1], seen[2] }
    expect_state { size = seen, viewport = whole, scissor = whole }
    rasterizer { scissor_test = true }
    fill { color = GREEN }
    expect_pixels { color = probe.layers(BLUE, { picture, GREEN }) }
    viewport { rect = { 0, 0, seen[1] + 1, seen[2] } }
    expect_refused { error = "Argument" }
    scissor { rect = { 0, 0, seen[1], seen[2] + 1 } }
    expect_refused { error = "Argument" }
  end)

  if not name:find("rounded") then
    case(name .. ".rectangles", { rule = { "viewport.logical_units", rule_id } }, function()
      local seen, picture = open(layout)
      local width, height = seen[1] // 4, seen[2] // 4
      local view, cut = { width, height, 2 * width, height }, { 2 * width, 2 * height, width, 2 * height }
      rasterizer { scissor_test = true }
      scissor { rect = cut }
      fill { color = RED }
      rasterizer {}
      viewport { rect = view }
      fill { color = GREEN }
      expect_state { viewport = view, scissor = cut }
      expect_pixels {
        color = probe.layers(BLUE, { mapped(view, seen, picture), GREEN }, { mapped(cut, seen, picture), RED }),
      }
      expect_golden()
    end)
  end
end

case("target_is_not_scaled", { rule = "viewport.logical_units" }, function()
  local _, picture = open(LAYOUTS.bars_above)
  target { id = "t", size = { 12, 6 } }
  set_targets { targets = "t" }
  rasterizer { scissor_test = true }
  viewport { rect = { 1, 1, 10, 3 } }
  scissor { rect = { 3, 0, 9, 3 } }
  fill { color = RED }
  set_targets {}
  expect_state { viewport = { 0, 0, 8, 4 } }
  fill { color = GREEN }
  expect_pixels { rect = picture, color = GREEN, outside = BLUE }
  expect_pixels { from = "t", rect = { 3, 1, 8, 2 }, color = RED, outside = BLACK }
end)

case("multisampled", { rule = { "viewport.letterbox", "target.resolve" }, needs = "msaa" }, function()
  local _, picture = open(LAYOUTS.height_rounded_up, 4)
  fill { color = GREEN }
  expect_pixels { rect = picture, color = GREEN, outside = BLUE }
end)

case("mode_changed_by_reset", { rule = { "viewport.letterbox", "viewport.stretch", "device.reset" } }, function()
  local _, picture = open(LAYOUTS.bars_above)
  fill { color = RED }
  for _, mode in ipairs { "Stretch", "Letterbox" } do
    reset { presentation = mode }
    clear { color = BLUE }
    fill { color = GREEN }
    expect_pixels { rect = picture, color = GREEN, outside = mode == "Stretch" and GREEN or BLUE }
  end
end)

-- Half a pixel of the game's would leave a gap at the top and left of a magnified picture.
case("shift_is_in_drawable_pixels", { rule = { "viewport.logical_units", "raster.pixel_centre" } }, function()
  local _, picture = open(LAYOUTS.bars_beside)
  probe.draw_clip("TriangleStrip", GREEN, { { -1, 1 }, { 1, 1 }, { -1, -1 }, { 1, -1 } })
  expect_pixels { rect = picture, color = GREEN, outside = BLUE }
end)

-- The scales are 7 / 3 and 5 / 3, so the inner edges fall at 2.33 and 4.67, and at 1.67 and 3.33.
for name, set_rect in pairs { viewports = viewport, scissors = scissor } do
  case("neighbouring_" .. name, { rule = "viewport.logical_units" }, function()
    local columns, rows = { 0, 0, 1, 1, 1, 2, 2 }, { 0, 0, 1, 2, 2 }
    open { "Stretch", size = { 3, 3 }, drawable = { 7, 5 } }
    rasterizer { scissor_test = true }
    blend { color_destination = "One" }
    for i = 0, 8 do
      set_rect { rect = { i % 3, i // 3, 1, 1 } }
      fill { color = { 10 + i % 3, 20 + i // 3, 0, 255 } }
    end
    expect_pixels {
      color = function(x, y)
        return { 10 + columns[x + 1], 20 + rows[y + 1], 255, 255 }
      end,
    }
  end)
end

case("never_narrower_than_one", { rule = "viewport.fixed_height" }, function()
  open { "FixedHeightDynamicWidth", size = { 4, 4 }, drawable = { 1, 16 } }
  expect_state { size = { 1, 4 } }
end)
