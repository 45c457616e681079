local probe = require "lib.probe"
local queries = require "lib.queries"
local tables = require "lib.tables"

local SQUARE = { 2, 1, 4, 4 }
local OPTIONS = { rule = "query.count", needs = "query" }

local function open(kind, fields)
  local surface = probe.open(kind or "back_buffer", fields)
  query { id = "q" }
  return surface
end

local function expect_square(surface, samples, fields)
  queries.measure("q", samples, function()
    surface:quad(tables.merge({ rect = SQUARE, color = GREEN, depth = 0.5 }, fields))
  end)
end

local function see_then_hide(kind)
  local surface = open(kind)
  local samples = surface.multisampled and 4 or 1
  expect_square(surface, 16 * samples)
  expect_square(surface, 0, { depth = 0.75 })
  expect_square(surface, samples, { rect = { 2, 6, 1, 1 } })
end

probe.cases(probe.BOTH_KINDS, "seen_then_hidden", OPTIONS, see_then_hide)
probe.cases(
  { "msaa_back_buffer", "msaa_target" },
  "seen_then_hidden",
  { rule = { "query.samples", "query.precision" }, needs = "query" },
  see_then_hide
)

-- Each narrows the square to `rect`: first to a part of it, then to none.
local OBSTACLES = {
  depth = function(surface, rect)
    surface:quad { color = BLACK, depth = 0.25 }
    surface:prime { rect = rect, color = BLUE, depth = 0.75, stencil = 0 }
  end,
  stencil = function(surface, rect)
    surface:prime { rect = rect, color = BLUE, depth = 0.75, stencil = 1 }
    depth_stencil { stencil_test = true, stencil_function = "Equal", reference = 1 }
  end,
  scissor = function(_, rect)
    rasterizer { scissor_test = true }
    scissor { rect = rect }
  end,
}

for name, narrow in pairs(OBSTACLES) do
  case("narrowed_by_" .. name, OPTIONS, function()
    local surface = open()
    narrow(surface, { 3, 3, 5, 5 })
    expect_square(surface, 6)
    surface:golden()
    rasterizer {}
    clear { color = BLACK }
    narrow(surface, { 6, 0, 2, 8 })
    expect_square(surface, 0)
  end)
end

case(
  "culled_and_clipped",
  { rule = { OPTIONS.rule, "raster.culling", "depth.clip_range" }, needs = "query" },
  function()
    local surface = open()
    expect_square(surface, 0, { winding = "CounterClockwise" })
    expect_square(surface, 0, { depth = -0.5 })
    expect_square(surface, 6, { rect = { -2, 5, 4, 4 } })
  end
)

case("discarded_by_alpha_test", OPTIONS, function()
  local surface = open()
  texture { id = "holes", size = { 2, 2 }, data = { WHITE, TRANSPARENT, TRANSPARENT, TRANSPARENT } }
  sampler { preset = "PointClamp" }
  alpha_test_effect { texture = "holes" }
  expect_square(surface, 4, { effect = false, uv = { -1 / 16, -1 / 16, 15 / 16, 15 / 16 } })
  alpha_test_effect { texture = "holes", alpha_function = "Never" }
  expect_square(surface, 0, { effect = false })
end)

case("nothing_written", OPTIONS, function()
  local surface = open()
  blend { write = "None" }
  depth_stencil { preset = "DepthRead" }
  expect_square(surface, 16)
  surface:expect { color = BLACK }
end)

case("overdraw_adds_up", OPTIONS, function()
  local surface = open(nil, { size = { 32, 32 } })
  surface:quad {}
  begin_query { query = "q" }
  for _ = 1, 65 do
    surface:quad {}
  end
  end_query { query = "q" }
  surface:quad {}
  queries.expect("q", 65 * 32 * 32)
end)

case("sprites_count_at_end", OPTIONS, function()
  open()
  texture { id = "white", size = { 1, 1 }, data = WHITE }
  begin_sprites {}
  queries.measure("q", 0, function()
    sprite { texture = "white", rect = SQUARE }
  end)
  queries.measure("q", 16, function()
    end_sprites {}
  end)
end)

case("across_targets", OPTIONS, function()
  local surface = open()
  target { id = "t", size = { 5, 3 } }
  queries.measure("q", 16 + 15, function()
    surface:quad { rect = SQUARE }
    set_targets { targets = "t" }
    fill {}
  end)
end)

case("two_pending", OPTIONS, function()
  local surface = open()
  query { id = "other" }
  for id, depth in pairs { other = 0.25, q = 0.5 } do
    begin_query { query = id }
    surface:quad { rect = SQUARE, depth = depth }
    end_query { query = id }
  end
  queries.expect("q", 0)
  queries.expect("other", 16)
end)

case("not_clears", { rule = "query.draws_only", needs = "query" }, function()
  open()
  target { id = "t", size = { 8, 8 }, depth_format = "Depth24" }
  queries.measure("q", 0, function()
    clear { color = RED }
    set_targets { targets = "t" }
  end)
end)

case("not_resolves_or_mips", { rule = "query.draws_only", needs = "query" }, function()
  open()
  target { id = "t", size = { 8, 8 }, samples = 4, mips = true }
  set_targets { targets = "t" }
  fill {}
  queries.measure("q", 0, function()
    set_targets {}
  end)
end)
