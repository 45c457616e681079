local lib = require "lib.display"
local matrix = require "lib.matrix"
local tables = require "lib.tables"
local refused, accepted = lib.refused, lib.accepted

local function columns(top)
  return tables.join(lib.rect_face { 0, top, 2, 2 }, lib.rect_face { 3, top, 2, 2 }, lib.rect_face { 6, top, 2, 2 })
end

case("flush_and_draw", { rule = "display.mesh" }, function()
  lib.start(8, 4)
  display.mesh { id = "m", vertices = lib.vertices(columns(0)) }
  -- `tops` has the top of each column that must appear.
  local function expect_draw(offset, count, tops)
    local picture = lib.picture(8, 4)
    display.clear_framebuffer { color = lib.BACKGROUND }
    lib.costs({ draws = count == 0 and 0 or 1, buffer_uploads = 0 }, function()
      display.draw_mesh { mesh = "m", offset = offset, count = count }
    end)
    for column, top in pairs(tops) do
      picture.fill({ column * 3 - 3, top, 2, 2 }, WHITE)
    end
    picture.expect()
  end
  expect_draw(0, -1, {})
  lib.costs({ draws = 0, buffer_uploads = 1 }, function()
    display.flush_mesh { mesh = "m" }
  end)
  expect_draw(0, -1, { 0, 0, 0 })
  expect_draw(6, 6, { [2] = 0 })
  expect_draw(6, -1, { [2] = 0, [3] = 0 })
  expect_draw(6, 0, {})
  display.edit_mesh { mesh = "m", vertices = lib.vertices(columns(2)) }
  lib.costs({ buffer_uploads = 0 }, function()
    display.flush_mesh { mesh = "m", count = 0 }
  end)
  expect_draw(0, 18, { 0, 0, 0 })
  display.flush_mesh { mesh = "m", offset = 6, count = 6 }
  expect_draw(0, -1, { 0, 2, 0 })
  display.flush_mesh { mesh = "m", offset = 12 }
  expect_draw(0, -1, { 0, 2, 2 })
end)

case("limits", { rule = "display.mesh" }, function()
  lib.start(2, 2)
  display.mesh { id = "m", count = 6 }
  for _, verb in ipairs { display.flush_mesh, display.draw_mesh } do
    for _, range in ipairs { { -1, 0 }, { 7, -1 }, { 0, -2 }, { 0, 7 }, { 4, 3 } } do
      refused("ArgumentOutOfRange", verb, { mesh = "m", offset = range[1], count = range[2] })
    end
    accepted(verb, { mesh = "m", offset = 6 })
    accepted(verb, { mesh = "m", offset = 3, count = 3 })
  end
  accepted(display.flush_mesh, { mesh = "m", offset = 1, count = 1 })
  refused("Argument", display.draw_mesh, { mesh = "m", count = 4 }, "splits")
  refused("ArgumentOutOfRange", display.mesh, { id = "none", count = 0 }, "1,000,000")
  refused("ArgumentOutOfRange", display.mesh, { id = "huge", count = 1000001 })
end)

case("points_and_lines", { rule = "display.mesh" }, function()
  local picture = lib.start(8, 6)
  local meshes = {
    Points = { { 0, 0, 1.5, 0.5, 0 }, { 0, 0, 6.5, 1.5, 0 }, { 0, 0, 3.5, 5.5, 0 } },
    Lines = { { 0, 0, -2, 2.5, 0 }, { 0, 0, 10, 2.5, 0 }, { 0, 0, 10, 4.5, 0 }, { 0, 0, -2, 4.5, 0 } },
  }
  for primitive, rows in tables.sorted(meshes) do
    display.mesh { id = primitive, primitive = primitive, vertices = lib.vertices(rows) }
    display.flush_mesh { mesh = primitive }
    display.draw_mesh { mesh = primitive }
  end
  refused("Argument", display.draw_mesh, { mesh = "Lines", count = 3 })
  for _, rect in ipairs { { 1, 0, 1, 1 }, { 6, 1, 1, 1 }, { 3, 5, 1, 1 }, { 0, 2, 8, 1 }, { 0, 4, 8, 1 } } do
    picture.fill(rect, WHITE)
  end
  -- GL leaves a line's last pixel to the driver.
  expect_pixels { rect = { 1, 0, 6, 6 }, color = picture.at }
end)

case("material", { rule = "display.unlit" }, function()
  local picture = lib.start(8, 8)
  local image = lib.indexed("t", 2, 2)
  local color, vertex_color = { 255, 204, 102, 153 }, { 51, 255, 170, 85 }
  display.state { flags = "None" }
  for i, row in ipairs {
    { material = { color = color }, vertex_colors = false, shown = lib.solid(color) },
    { material = { texture = "t" }, vertex_colors = false, shown = image },
    { material = { texture = "t", color = color }, vertex_colors = false, shown = lib.tinted(image, color) },
    {
      material = { texture = "t", color = color },
      vertex_colors = true,
      shown = lib.tinted(lib.tinted(image, color), vertex_color),
    },
  } do
    local rect, id = { 1, 2 * i - 2, 6, 2 }, "m" .. i
    local corners = lib.vertices(lib.rect_face(rect, vertex_color))
    display.mesh { id = id, vertices = corners, vertex_colors = row.vertex_colors }
    display.flush_mesh { mesh = id }
    display.material(row.material)
    -- Neither of these disturbs the material.
    lib.draw({ 0, 0, 0, 0 }, { color = RED })
    display.sprite { rect = { 0, 0, 0, 0 }, tint = RED }
    display.flush {}
    display.draw_mesh { mesh = id }
    picture.paint(rect, row.shown, true)
  end
  picture.expect()
end)

case("matrices", { rule = "display.unlit" }, function()
  local picture = lib.start(16, 16)
  local image = lib.indexed("t", 2, 2)
  display.mesh { id = "m", vertices = lib.vertices(lib.rect_face { 0, 0, 1, 2 }) }
  display.flush_mesh { mesh = "m" }
  display.material { texture = "t" }
  display.matrix { role = "Model", matrix = matrix.translation(1, -1, 0) }
  display.matrix { role = "View", matrix = matrix.scale(4, 2, 1) }
  -- Halves x and y by w, and moves both: (4, -2) goes to the pixel corner (10, 12).
  local projection = { 0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, 1, 0, -0.5, -0.5, 0, 2 }
  display.matrix { role = "Projection", matrix = projection }
  display.draw_mesh { mesh = "m" }
  picture.paint({ 10, 12, 4, -4 }, image)
  picture.expect()
end)

case("clip_depth", { rule = { "display.unlit", "depth.clip_range" } }, function()
  local picture = lib.start(4, 1)
  for x, z in ipairs { 1.02, 0.98, -0.98, -1.02 } do
    lib.draw({ x - 1, 0, 1, 1, z = z }, { color = RED })
  end
  picture.fill({ 1, 0, 2, 1 }, RED)
  picture.expect()
end)

case("own_shader", { rule = "display.shader" }, function()
  local picture = lib.start(12, 6)
  local image = lib.indexed("t", 2, 2)
  display.shader {
    id = "moved",
    vertex = "uniform vec2 offset;\n"
      .. "vec4 ezd_vertex(vec4 position) { return ezd_Transform * (position + vec4(offset, 0.0, 0.0)); }",
  }
  display.shader { id = "turned", fragment = "vec4 ezd_fragment(vec2 uv) { return ezd_texel(uv.yx) * ezd_Tint; }" }
  refused("Argument", display.shader, { id = "broken", fragment = "vec4 ezd_fragment(vec2 uv) { return; }" })
  refused("Argument", display.uniform, { shader = "moved", name = "absent", values = 1 })
  display.uniform { shader = "moved", name = "offset", values = { 4, 1 } }
  display.matrix { shader = "turned", role = "Model", matrix = matrix.translation(8, 3, 0) }
  display.material { shader = "turned", texture = "t" }
  display.material { color = RED }
  display.mesh { id = "m", vertices = lib.vertices(lib.rect_face { 0, 0, 2, 2 }) }
  display.flush_mesh { mesh = "m" }
  for _, shader in ipairs { "moved", false, "turned" } do
    display.bind_shader { shader = shader or nil }
    display.draw_mesh { mesh = "m" }
  end
  picture.fill({ 0, 0, 2, 2 }, RED)
  picture.fill({ 4, 1, 2, 2 }, WHITE)
  picture.paint({ 8, 3, 2, 2 }, {
    width = 2,
    height = 2,
    at = function(x, y)
      return image.at(y, x)
    end,
  })
  picture.expect()
  display.dispose { handle = "t" }
  refused("InvalidOperation", display.draw_mesh, { mesh = "m" }, "disposed")
  display.dispose { handle = "turned" }
  refused("InvalidOperation", display.draw_mesh, { mesh = "m" }, "disposed")
end)

case("most_vertices", { rule = "display.mesh" }, function()
  display.create {}
  display.mesh { id = "most", count = 1000000 }
  display.mesh { id = "more", count = 1000001 }
  expect_refused { error = "ArgumentOutOfRange" }
end)

case("longer_than_an_upload", { rule = "display.mesh" }, function()
  -- The last face straddles the 12,288th vertex of the range.
  lib.start(4, 4)
  display.mesh { id = "m", count = 12294 }
  display.edit_mesh { mesh = "m", offset = 12288, vertices = lib.vertices(lib.rect_face { 1, 0, 2, 3 }) }
  display.flush_mesh { mesh = "m", offset = 2 }
  display.draw_mesh { mesh = "m" }
  expect_pixels { rect = { 1, 0, 2, 3 }, color = WHITE, outside = lib.BACKGROUND }
end)

case("shader_errors_name_the_sources_line", { rule = "display.shader" }, function()
  lib.start(1, 1)
  -- No other number in a driver's message is 77.
  local before = ("\n"):rep(76)
  for stage, source in pairs {
    vertex = "vec4 ezd_vertex(vec4 position) { return missing; }",
    fragment = "vec4 ezd_fragment(vec2 uv) { return missing; }",
  } do
    lib.refused("Argument", display.shader, { id = stage, [stage] = before .. source }, "77")
  end
end)
