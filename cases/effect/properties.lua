local tables = require "lib.tables"
local tiles = require "lib.tiles"

local OPTIONS = { rule = "effect.properties" }

case("copied", OPTIONS, function()
  tiles.start()
  tiles.bind_vertices()
  tiles.apply_effect { id = "source", vertex_color = false, diffuse = { 0, 1, 0 } }
  tiles.apply_effect { id = "copy" }
  copy_effect { from = "source", to = "copy" }
  draw { primitive = "TriangleStrip", count = 2 }
  apply_effect { effect = "copy" }
  draw { primitive = "TriangleStrip", count = 2, start = 4 }
  tiles.expect { 0, { 1, GREEN } }
end)

case("of_a_custom_effect", OPTIONS, function()
  basic_effect { id = "stock" }
  custom_effect { id = "custom", fragment = "void main() {}" }
  copy_effect { from = "custom", to = "stock" }
  expect_refused { error = "InvalidOperation" }
  copy_effect { from = "stock", to = "custom" }
  expect_refused { error = "InvalidOperation" }
end)

case("bones_of_a_basic_effect", OPTIONS, function()
  spoil { field = "kind", value = 0 }
  skinned_effect { bones = tiles.PROJECTION }
  expect_refused { error = "InvalidOperation" }
end)

case("textures_of_the_wrong_kind", OPTIONS, function()
  texture { id = "flat", size = { 1, 1 } }
  texture_cube { id = "cube", size = 1 }
  for _, call in ipairs {
    { basic_effect, { texture = "cube" } },
    { dual_texture_effect, { texture2 = "cube" } },
    { environment_map_effect, { environment_map = "flat" } },
  } do
    call[1](call[2])
    expect_refused { error = "Argument" }
  end
end)

case("lighting_is_on_at_first", OPTIONS, function()
  skinned_effect { id = "skinned" }
  environment_map_effect { id = "mapped" }
  basic_effect { id = "basic" }
  copy_effect { from = "skinned", to = "mapped" }
  copy_effect { from = "basic", to = "mapped" }
  expect_refused { error = "NotSupported" }
end)

case("refused_apply_changes_no_slot", { rule = { "effect.textures", OPTIONS.rule } }, function()
  target { id = "bound", size = { 1, 1 } }
  texture { id = "second", size = { 1, 1 } }
  set_targets { targets = "bound" }
  dual_texture_effect { texture = "bound", texture2 = "second" }
  expect_refused { error = "InvalidOperation" }
  read_bindings { slot = 1 }
  expect_values { texture = 0 }
end)

-- Only a copy can give it PreferPerPixelLighting, which it does not have in XNA.
case("environment_map_is_lit_per_vertex", { rule = { "effect.environment_map", OPTIONS.rule } }, function()
  device { size = { 8, 8 } }
  texture { id = "white", size = { 1, 1 }, data = WHITE }
  local layout = "Position:Vector2,Normal:Vector3"
  local function draw_triangle()
    draw_user { count = 1, layout = layout,
      data = vertices(layout, { { -3, 3, -1, 0, 0 }, { 9, 3, 1, 0, 0 }, { -3, -9, 0, 0, 1 } }) }
  end
  local lit = { texture = "white", light0_direction = { 0, 0, -1 } }
  environment_map_effect { id = "mapped" }
  skinned_effect(tables.merge(lit, { id = "plain" }))
  skinned_effect(tables.merge(lit, { id = "preferring", per_pixel = true }))
  local function draw_as(source)
    clear { color = RED }
    copy_effect { from = source, to = "mapped" }
    apply_effect { effect = "mapped" }
    draw_triangle()
  end
  draw_as("plain")
  local per_vertex = snapshot()
  draw_as("preferring")
  expect_pixels { same_as = per_vertex }
end)
