local cubes = require "lib.cubes"
local probe = require "lib.probe"
local tables = require "lib.tables"

-- The width of the filter is open, so only texels on which all widths agree are checked.
local READ = { rule = "target.mips", needs = "mip_readback" }

local function expect_levels(surface, levels, color)
  set_targets {}
  read_texture_info { texture = surface.id }
  expect_values { levels = levels }
  for level = 0, levels - 1 do
    expect_pixels { from = surface.id, face = surface.face, level = level, color = color }
  end
end

probe.cases({ "target", "cube", "msaa_target", "msaa_cube" }, "rebuilt_each_time", READ, function(kind)
  local surface = probe.open(kind, { mips = true })
  clear { color = GREEN }
  expect_levels(surface, 4, GREEN)
  surface:bind()
  surface:quad { color = BLUE }
  expect_levels(surface, 4, BLUE)
end)

for name, size in pairs { wide = { 16, 2 }, tall = { 1, 16 }, odd = { 17, 6 } } do
  case(name, { rule = "target.mips", needs = { "mip_readback", name == "odd" and "npot" or nil } }, function()
    local surface = probe.open("target", { size = size, mips = true })
    clear { color = GREEN }
    expect_levels(surface, 5, GREEN)
  end)
end

for name, entry in pairs {
  hidef = { profile = "HiDef", rule = "target.mips" },
  reach = { profile = "Reach", rule = "target.reach_mips_any_size" },
} do
  case("odd_size." .. name, { rule = entry.rule }, function()
    device { size = { 8, 8 }, graphics_profile = entry.profile }
    target { id = "t", size = { 6, 5 }, mips = true }
    expect_refused { error = "NotSupported", unless = "npot" }
    expect_accepted { when = "npot" }
  end)
end

case("odd_size.reach_refused", { rule = "target.reach_mips" }, function()
  device { size = { 8, 8 }, graphics_profile = "Reach" }
  target { id = "t", size = { 3, 4 }, mips = true }
  expect_refused { error = "NotSupported" }
end)

local function draw_corner_mark(surface)
  clear { color = BLUE }
  surface:quad { rect = { 0, 0, 16, 16 }, color = YELLOW }
  set_targets {}
end

local function corner_mark(size)
  return function(x, y)
    if x % (size - 1) ~= 0 or y % (size - 1) ~= 0 then
      return nil
    end
    return x + y == 0 and YELLOW or BLUE
  end
end

case("upright_when_read", READ, function()
  local surface = probe.open("target", { size = { 32, 32 }, mips = true })
  draw_corner_mark(surface)
  expect_pixels { from = surface.id, level = 2, color = corner_mark(8) }
  read_texture_data { texture = surface.id, level = 2, rect = { 1, 0, 1, 2 } }
  expect_bytes { data = { YELLOW, YELLOW } }
end)

case("upright_when_sampled", { rule = "target.mips" }, function()
  local surface = probe.open("target", { size = { 32, 32 }, mips = true })
  draw_corner_mark(surface)
  probe.blit(surface.id)
  expect_pixels { rect = probe.WHOLE, color = corner_mark(8) }
end)

-- The four colours of the pattern have a mean that no two of them have.
case("averaged", READ, function()
  local surface = probe.open("target", { size = { 16, 16 }, mips = true })
  local pattern = { { 0, 0, 0, 255 }, { 240, 0, 0, 255 }, { 0, 160, 0, 255 }, { 0, 0, 80, 255 } }
  local function pattern_at(x, y)
    return pattern[y % 2 * 2 + x % 2 + 1]
  end
  texture { id = "pattern", size = { 16, 16 }, data = texels(16, 16, pattern_at) }
  probe.blit("pattern", { rect = surface:whole() })
  set_targets {}
  expect_pixels {
    from = surface.id,
    level = 1,
    rect = { 2, 2, 4, 4 },
    color = { 60, 40, 20, 255 },
    tolerance = 1,
    reason = "a filter may round each of its steps",
  }
end)

case("on_switch_to_another_target", { rule = "target.mips" }, function()
  local surface = probe.open("target", { size = { 16, 16 }, mips = true })
  target { id = "next", size = { 2, 2 } }
  clear { color = GREEN }
  set_targets { targets = "next" }
  probe.blit(surface.id, { rect = { 0, 0, 2, 2 }, size = { 2, 2 } })
  set_targets {}
  expect_pixels { from = "next", color = GREEN }
end)

case("face_to_face", READ, function()
  local colors = { RED, GREEN, BLUE, YELLOW, CYAN, MAGENTA }
  target_cube { id = "cube", size = 4, mips = true }
  for i, face in ipairs(cubes.FACES) do
    set_targets { targets = "cube", faces = face }
    clear { color = colors[i] }
  end
  set_targets {}
  for i, face in ipairs(cubes.FACES) do
    expect_pixels { from = "cube", face = face, level = 2, color = colors[i] }
  end
end)

case("written_level_lasts_until_unbind", { rule = { "target.mips", "target.transfers" } }, function()
  local surface, small = probe.open("target", { mips = true }), { 0, 0, 2, 2 }
  clear { color = GREEN }
  set_targets {}
  set_texture_data { texture = surface.id, level = 2, data = { RED, RED, BLUE, BLUE } }
  probe.blit(surface.id, { rect = small })
  expect_pixels { rect = small, color = probe.layers(BLUE, { { 0, 0, 2, 1 }, RED }) }
  surface:bind()
  set_targets {}
  probe.blit(surface.id, { rect = small })
  expect_pixels { rect = small, color = GREEN }
end)

case("leave_texture_slots_alone", { rule = "target.mips" }, function()
  local surface = probe.open("target", { mips = true })
  texture { id = "green", size = { 1, 1 }, data = GREEN }
  probe.blit("green")
  clear { color = RED }
  set_targets {}
  clear { color = BLUE }
  quad { rect = { 0, 0, 16, 12 }, effect = false }
  expect_pixels { color = GREEN }
  expect_pixels { from = surface.id, color = RED }
end)

local UNREADABLE = {
  by_default = { condition = { unless = "mip_readback" } },
  without_extension = { hidden = "GL_OES_fbo_render_mipmap", condition = { when = probe.ES2 } },
}

for name, variant in pairs(UNREADABLE) do
  case("unreadable." .. name, { rule = "target.mip_readback" }, function()
    device { size = { 8, 8 }, hide_extensions = variant.hidden }
    target { id = "t", size = { 4, 4 }, mips = true }
    set_targets { targets = "t" }
    set_targets {}
    read_texture_data { texture = "t", level = 1 }
    expect_refused(tables.merge({ error = "NotSupported" }, variant.condition))
    expect_pixels { from = "t", color = BLACK }
  end)
end

case("other_faces_left_alone", { rule = "target.mips_per_face", needs = "mip_readback" }, function()
  target_cube { id = "cube", size = 2, mips = true }
  set_texture_data { texture = "cube", face = "PositiveZ", level = 1, data = RED }
  set_targets { targets = "cube", faces = "NegativeX" }
  set_targets {}
  expect_pixels { from = "cube", face = "NegativeX", level = 1, color = BLACK }
  expect_pixels { from = "cube", face = "PositiveZ", level = 1, color = RED, unless = probe.ES2 }
end)
