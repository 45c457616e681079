local probe = require "lib.probe"
local tables = require "lib.tables"

local function column(i)
  return { i - 1, 0, 1, 8 }
end

-- Opens a red surface whose columns hold `stored`, and 0 where the list ends.
local function open_with(stored)
  local surface = probe.open("back_buffer")
  clear { color = RED }
  for i, value in ipairs(stored) do
    surface:prime { rect = column(i), color = RED, depth = 0.5, stencil = value }
  end
  return surface
end

local function expect_passing(surface, stored, passes)
  clear { options = "Target", color = RED }
  surface:quad { color = GREEN }
  surface:expect {
    color = function(x)
      return passes(stored[x + 1] or 0) and GREEN or RED
    end,
  }
end

local function testing(fields)
  depth_stencil(tables.merge({ preset = "None", stencil_test = true }, fields))
end

for name, passes in pairs(probe.COMPARISONS) do
  case("function." .. tables.snake_case(name), { rule = "stencil.functions" }, function()
    local stored = { 127, 128, 129, 255 }
    local surface = open_with(stored)
    testing { stencil_function = name, reference = 128 }
    expect_passing(surface, stored, function(value)
      return passes[128 < value and 1 or 128 == value and 2 or 3]
    end)
  end)
end

local PATTERNS = { 0x5A, 0x0A, 0x50, 0xFA, 0x5F, 0xDA, 0x5B }

case("read_mask", { rule = "stencil.read_mask" }, function()
  local surface = open_with(PATTERNS)
  for _, mask in ipairs { 0x0F, 0xF0, 0, -1 } do
    testing { stencil_function = "Equal", reference = 0x5A, stencil_mask = mask }
    expect_passing(surface, PATTERNS, function(value)
      return value & mask == 0x5A & mask
    end)
  end
end)

case("read_mask_orders", { rule = "stencil.read_mask" }, function()
  local surface = open_with(PATTERNS)
  testing { stencil_function = "Less", reference = 0xFA, stencil_mask = 0x0F }
  expect_passing(surface, PATTERNS, function(value)
    return 0x0A < value & 0x0F
  end)
end)

local function equal_to(wanted, mask)
  return function(value)
    return value & (mask or 0xFF) == wanted
  end
end

case("reference.set_alone", { rule = "stencil.reference" }, function()
  local surface = open_with(PATTERNS)
  testing { stencil_function = "Equal", reference = 0x0A, stencil_mask = 0x0F }
  expect_passing(surface, PATTERNS, equal_to(0x0A, 0x0F))
  for _, value in ipairs { 0x3F, 0 } do
    reference_stencil { value = value }
    expect_state { reference_stencil = value }
    expect_passing(surface, PATTERNS, equal_to(value & 0x0F, 0x0F))
  end
end)

case("reference.same_state_overwrites", { rule = "stencil.reference" }, function()
  local surface = open_with(PATTERNS)
  testing { stencil_function = "Equal", reference = 0x50 }
  reference_stencil { value = 0x5F }
  expect_passing(surface, PATTERNS, equal_to(0x5F))
  testing { stencil_function = "Equal", reference = 0x50 }
  expect_state { reference_stencil = 0x50 }
  expect_passing(surface, PATTERNS, equal_to(0x50))
end)

case("reference.replaces", { rule = "stencil.reference" }, function()
  local surface = open_with {}
  testing { stencil_pass = "Replace", reference = 5 }
  surface:quad { rect = column(1) }
  reference_stencil { value = 200 }
  surface:quad { rect = column(2) }
  surface:expect_stencil(probe.layers(0, { column(1), 5 }, { column(2), 200 }))
end)

-- GL would clamp these to 255 and 0.
for name, reference in pairs { wide = 0x15A, negative = 0x5A - 256 } do
  case("reference." .. name, { rule = "stencil.eight_bits" }, function()
    local surface = open_with(PATTERNS)
    testing { stencil_function = "Equal", reference = reference, stencil_mask = 0x1FF }
    expect_passing(surface, PATTERNS, equal_to(0x5A))
    reference_stencil { value = reference + 1 }
    expect_state { reference_stencil = reference + 1 }
    expect_passing(surface, PATTERNS, equal_to(0x5B))
  end)
end

case("off_and_on", { rule = "stencil.enable" }, function()
  local surface = open_with {}
  for i = 1, 4 do
    testing {
      stencil_test = i % 2 == 1,
      stencil_function = "Never",
      stencil_fail = "Increment",
      stencil_pass = "Invert",
    }
    surface:quad { rect = column(i), color = GREEN }
  end
  surface:expect_aspects {
    color = probe.layers(RED, { column(2), GREEN }, { column(4), GREEN }),
    stencil = probe.layers(0, { column(1), 1 }, { column(3), 1 }),
  }
end)

probe.cases(probe.EVERY_KIND, "cut_out", { rule = "stencil.functions" }, function(kind)
  local surface = probe.open(kind, { size = { 16, 16 } })
  local first, second = { 1, 2, 9, 7 }, { 5, 5, 10, 8 }
  blend { write = "None" }
  testing { stencil_pass = "Increment" }
  surface:quad { rect = first }
  surface:quad { rect = second }
  blend {}
  for count, color in ipairs { BLUE, YELLOW } do
    testing { stencil_function = "Equal", reference = count }
    surface:quad { color = color }
  end
  surface:expect { color = probe.layers(BLACK, { first, BLUE }, { second, BLUE }, { { 5, 5, 5, 4 }, YELLOW }) }
  if not kind:find("msaa") then
    surface:golden()
  end
end)
