local fonts = require "lib.fonts"
local pictures = require "lib.pictures"
local tables = require "lib.tables"
local tiles = require "lib.tiles"

local OPTIONS = { rule = "device.undefined_values" }

-- Plays the verb with the number after the enum's last, and with -1, in place of `field`.
local function expect_range(verb, fields, field, members)
  for _, value in ipairs { members, -1 } do
    spoil { field = field, value = value }
    verb(tables.merge(fields, { id = fields.id and field .. fields.id .. value + 1 }))
    expect_refused { error = "ArgumentOutOfRange" }
  end
end

-- Each field has a member to stand in for the number, and the size of its enum.
local function expect_ranges(verb, fields, enums)
  for field, enum in pairs(enums) do
    expect_range(verb, tables.merge(fields, { [field] = enum[1] }), field, enum[2])
  end
end

local FACTOR, FUNCTION, COMPARE, OPERATION = { "One", 13 }, { "Add", 5 }, { "Never", 8 }, { "Keep", 8 }
local ADDRESS, FORMAT, DEPTH = { "Wrap", 3 }, { "Color", 20 }, { "None", 4 }

-- Each state would keep the quad from showing, had it been assigned.
case("states", OPTIONS, function()
  device { size = { 2, 2 } }
  pictures.upload("t", 2, 1, function(x)
    return x == 0 and GREEN or RED
  end)
  sampler { preset = "PointWrap" }
  expect_ranges(blend, { write = "None" }, {
    color_source = FACTOR, color_destination = FACTOR, color_function = FUNCTION,
    alpha_source = FACTOR, alpha_destination = FACTOR, alpha_function = FUNCTION,
  })
  expect_ranges(depth_stencil, { depth_function = "Never" }, {
    depth_function = COMPARE, stencil_function = COMPARE, ccw_stencil_function = COMPARE,
    stencil_pass = OPERATION, stencil_fail = OPERATION, stencil_depth_fail = OPERATION,
    ccw_stencil_pass = OPERATION, ccw_stencil_fail = OPERATION, ccw_stencil_depth_fail = OPERATION,
  })
  expect_ranges(rasterizer, { preset = "CullClockwise" }, { cull = { "None", 3 }, fill = { "Solid", 2 } })
  expect_ranges(sampler, { preset = "PointClamp" }, {
    filter = { "Point", 9 }, address_u = ADDRESS, address_v = ADDRESS, address_w = ADDRESS,
  })
  basic_effect { texture = "t" }
  expect_ranges(alpha_test_effect, {}, { alpha_function = COMPARE })
  quad { rect = { 0, 0, 2, 2 }, uv = { 1.2, 0, 1.3, 1 }, effect = false }
  expect_pixels { color = GREEN }
end)

case("surfaces", OPTIONS, function()
  device { size = { 2, 2 } }
  expect_ranges(reset, { size = { 4, 4 } }, { depth_format = DEPTH, presentation = { "Stretch", 5 } })
  expect_ranges(texture, { id = "_texture", size = { 4, 4 } }, { format = FORMAT })
  expect_ranges(target, { id = "_target", size = { 4, 4 } }, {
    format = FORMAT, depth_format = DEPTH, usage = { "DiscardContents", 3 },
  })
  texture_cube { id = "cube", size = 1 }
  expect_ranges(set_texture_data, { texture = "cube", data = RED }, { face = { "PositiveX", 6 } })
  expect_ranges(read_texture_data, { texture = "cube" }, { face = { "PositiveX", 6 } })
  expect_state { size = { 2, 2 } }
end)

case("draws", OPTIONS, function()
  tiles.start()
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(0))
  local user = { count = 1, layout = tiles.LAYOUT, data = tiles.data(0) }
  local user_indexed = tables.merge(user, { indices = { 0, 1, 2 } })
  local primitive, index_size = { primitive = { "TriangleList", 5 } }, { index_size = { "SixteenBits", 2 } }
  expect_ranges(draw, { count = 1 }, primitive)
  expect_ranges(draw_indexed, { count = 1 }, primitive)
  expect_ranges(draw_user, user, primitive)
  expect_ranges(draw_user_indexed, user_indexed, tables.merge(primitive, index_size))
  expect_ranges(index_buffer, { id = "_buffer", count = 3 }, index_size)
  expect_ranges(begin_sprites, {}, { sort = { "Deferred", 5 } })
  end_sprites {}
  expect_refused { error = "InvalidOperation" }
  tiles.expect {}
end)

case("null_pointers", OPTIONS, function()
  tiles.start()
  vertex_buffer { id = "v", layout = tiles.LAYOUT, data = tiles.data(0) }
  texture { id = "atlas", size = { 16, 8 } }
  font(fonts.fields(fonts.GLYPHS))
  custom_effect { id = "e", fragment = "uniform vec4 Paint; void main() { ez_Output0 = Paint; }" }
  local user = { count = 1, layout = tiles.LAYOUT, data = tiles.data(0) }
  local uniform = { effect = "e", name = "Paint", values = { 1, 1, 1, 1 } }
  begin_sprites {}
  for _, call in ipairs {
    { "data", set_buffer_data, { buffer = "v", data = RED } },
    { "data", set_texture_data, { texture = "atlas", rect = { 0, 0, 1, 1 }, data = RED } },
    { "data", draw_user, user },
    { "data", draw_user_indexed, tables.merge(user, { indices = { 0, 1, 2 } }) },
    { "text", measure_text, { font = "font", text = "A" } },
    { "text", draw_text, { font = "font", text = "A" } },
    { "name", set_uniform, uniform },
    { "values", set_uniform, uniform },
    { "bones", skinned_effect, { bones = tiles.PROJECTION } },
  } do
    spoil { field = call[1] }
    call[2](call[3])
    expect_refused { error = "ArgumentNull" }
  end
  end_sprites {}
  tiles.expect {}
end)

case("parts_of_calls", OPTIONS, function()
  tiles.start()
  expect_range(second_context, {}, "identity", 5)
  expect_range(switch_device, {}, "graphics_profile", 2)
  expect_range(texture, { id = "_texture", size = { 1, 1 } }, "kind", 3)
  expect_range(basic_effect, {}, "kind", 5)
  local buffer = { id = "_buffer", layout = "Position:Vector4", count = 1 }
  expect_range(vertex_buffer, buffer, "element_format", 12)
  expect_range(vertex_buffer, buffer, "element_usage", 13)
  for _, verb in ipairs { bind_vertices, set_targets } do
    spoil { field = "length" }
    verb {}
    expect_refused { error = "ArgumentOutOfRange" }
  end
  spoil { field = "kind", value = 2 }
  target { id = "volume", size = { 1, 1 } }
  expect_refused { error = "NotSupported", message = "volume" }
  tiles.expect_usable()
end)

case("null_and_empty_lists", OPTIONS, function()
  tiles.start()
  texture { id = "atlas", size = { 16, 8 } }
  local fragment = "uniform vec4 Paint; void main() { ez_Output0 = Paint; }"
  custom_effect { id = "e", fragment = fragment }
  local user = { count = 1, layout = tiles.LAYOUT, data = tiles.data(0), indices = { 0, 1, 2 } }
  for _, call in ipairs {
    { { "loader" }, second_context, {} },
    { { "list", "length", "item" }, draw_user_indexed, user },
    { { "list", "length", "item" }, custom_effect, { id = "effect", fragment = fragment } },
    { { "list", "length", "item" }, font, fonts.fields(fonts.GLYPHS) },
    { { "length" }, set_uniform, { effect = "e", name = "Paint", values = { 1, 1, 1, 1 } } },
    { { "length" }, skinned_effect, { bones = tiles.PROJECTION } },
  } do
    local parts, verb, fields = table.unpack(call)
    for _, part in ipairs(parts) do
      spoil { field = part, value = 0 }
      verb(tables.merge(fields, { id = fields.id and fields.id .. part }))
      expect_refused { error = "ArgumentNull" }
    end
  end
  tiles.expect {}
end)

case("display", OPTIONS, function()
  tiles.start()
  display.create {}
  display.mesh { id = "mesh", count = 36 }
  local console = { console = { "Psp", 3 } }
  expect_ranges(display.preview, {}, console)
  expect_ranges(display.convert_indices, { size = { 1, 1 }, data = { 0 } }, console)
  expect_ranges(display.convert_palette, { decode = true, data = { 0 } }, console)
  expect_ranges(display.texture, { id = "_texture", size = { 1, 1 }, data = { 0 } }, { format = { "Indexed", 3 } })
  expect_ranges(display.mesh, { id = "_mesh", count = 3 }, { primitive = { "Points", 3 } })
  expect_ranges(display.shape, { mesh = "mesh" }, { kind = { "Quad", 6 } })
  expect_ranges(display.screen, { size = { 1, 1 } }, { mode = { "FixedSize", 6 } })
  expect_ranges(display.matrix, {}, { role = { "Model", 3 } })
end)

case("destroy_nothing", { rule = "device.destroy_null" }, function()
  tiles.start()
  destroy_nothing {}
  tiles.expect_usable()
end)
