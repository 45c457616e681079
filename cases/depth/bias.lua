local probe = require "lib.probe"

local FORMATS = { "Depth16", "Depth24", "Depth24Stencil8" }
local LEFT, MIDDLE, RIGHT = { 0, 0, 2, 8 }, { 2, 0, 3, 8 }, { 5, 0, 3, 8 }

-- Between 0.5 and 1 a floating-point buffer has the steps of a 24-bit one.
local DEPTH = 0.75

for _, format in ipairs(FORMATS) do
  probe.cases(probe.BOTH_KINDS, "coplanar." .. format:lower(), { rule = "depth.bias" }, function(kind)
    local surface = probe.open(kind, { depth_format = format })
    surface:quad { color = RED, depth = DEPTH }
    depth_stencil { depth_function = "Less" }
    rasterizer { depth_bias = -0.0001 }
    surface:quad { rect = LEFT, color = GREEN, depth = DEPTH }
    rasterizer {}
    surface:quad { rect = MIDDLE, color = BLUE, depth = DEPTH }
    depth_stencil {}
    rasterizer { depth_bias = 0.0001 }
    surface:quad { rect = RIGHT, color = YELLOW, depth = DEPTH }
    surface:expect { rect = LEFT, color = GREEN, outside = RED }
  end)
end

-- GL leaves the unit of bias to the driver, and those known take one to four steps of the depth buffer.
-- Of two unbiased quads laid first, one lies just short of the least shift and the other just beyond the most.
local BIAS = -1 / 32

local function lay_gauges(surface)
  rasterizer {}
  clear { color = BLACK }
  surface:quad { rect = LEFT, color = RED, depth = DEPTH + 0.95 * BIAS }
  surface:quad { rect = RIGHT, color = RED, depth = DEPTH + 4.05 * BIAS }
end

local function expect_biased(surface)
  surface:quad { color = GREEN, depth = DEPTH }
  surface:expect { rect = RIGHT, color = RED, outside = GREEN }
end

for _, format in ipairs(FORMATS) do
  local kinds = { "target", "msaa_back_buffer", "back_buffer" }
  probe.cases(kinds, "amount." .. format:lower(), { rule = "depth.bias" }, function(kind)
    local surface = probe.open(kind, { depth_format = format })
    lay_gauges(surface)
    rasterizer { depth_bias = BIAS }
    expect_biased(surface)
  end)
end

for from, to in pairs { Depth16 = "Depth24", Depth24 = "Depth16", None = "Depth24Stencil8" } do
  case(("%s_to_%s"):format(from, to):lower(), { rule = "depth.bias_follows_destination" }, function()
    local surface = probe.open("target", { depth_format = to })
    lay_gauges(surface)
    target { id = "earlier", size = { 8, 8 }, depth_format = from }
    set_targets { targets = "earlier" }
    rasterizer { depth_bias = BIAS }
    fill { depth = DEPTH }
    surface:bind()
    expect_biased(surface)
  end)
end

local RAMPS = { across = { 1 / 128, 0 }, down = { 0, -1 / 128 }, flat = { 0, 0 } }

for name, slope in pairs(RAMPS) do
  case("slope." .. name, { rule = "depth.slope_bias" }, function()
    local surface = probe.open("back_buffer")
    local function depth_at(x, y)
      return DEPTH + slope[1] * x + slope[2] * y
    end
    local scales = { 1, -3, 0, 5 }
    for band, scale in ipairs(scales) do
      local top, corners = 2 * band - 2.5, {}
      for i, corner in ipairs { { -0.5, top }, { 7.5, top }, { -0.5, top + 2 }, { 7.5, top + 2 } } do
        corners[i] = { corner[1], corner[2], depth_at(corner[1], corner[2]) }
      end
      rasterizer { slope_bias = scale }
      surface:draw("TriangleStrip", RED, corners)
    end
    surface:expect_depth(function(x, y)
      return depth_at(x, y) + scales[y // 2 + 1] * math.abs(slope[1] + slope[2])
    end)
  end)
end
