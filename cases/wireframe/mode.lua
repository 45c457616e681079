local probe = require "lib.probe"
local shapes = require "lib.shapes"
local tables = require "lib.tables"

local SIZE = { size = { 16, 16 } }
local A, B, C = { 1, 2, 0.75 }, { 13, 2, 0.75 }, { 13, 14, 0.75 }
local TRIANGLE, EDGES = { A, B, C }, { A, B, B, C, C, A }
local EDGE_OPTIONS = { rule = "wireframe.edges", needs = "wireframe" }
local TRIANGLE_OPTIONS = { rule = "wireframe.still_triangles", needs = "wireframe" }

-- A quarter of a pixel on, level and upright lines and this diagonal light the same pixels wherever the
-- centres are.
local function draw_lines(surface, primitive, points)
  surface:draw(
    primitive,
    GREEN,
    tables.generate(1, #points, function(i)
      return { points[i][1] + 0.25, points[i][2] + 0.25, points[i][3] }
    end)
  )
end

local function open_wireframe(kind, state)
  local surface = probe.open(kind or "back_buffer", SIZE)
  rasterizer(tables.merge({ fill = "WireFrame" }, state))
  return surface
end

probe.cases(probe.BOTH_KINDS, "triangle", EDGE_OPTIONS, function(kind)
  local surface = open_wireframe(kind)
  draw_lines(surface, "TriangleList", TRIANGLE)
  surface:expect { color = shapes.stroked(EDGES, GREEN, BLACK) }
end)

case("strip_shows_diagonal", EDGE_OPTIONS, function()
  local surface, d = open_wireframe(), { 1, 14, 0.75 }
  draw_lines(surface, "TriangleStrip", { B, C, A, d })
  surface:expect { color = shapes.stroked(tables.join(EDGES, { A, d, d, C }), GREEN, BLACK) }
end)

case("on_and_off", EDGE_OPTIONS, function()
  local surface = probe.open("back_buffer", SIZE)
  for _, mode in ipairs { "Solid", "WireFrame", "Solid" } do
    clear { color = BLACK }
    rasterizer { fill = mode }
    draw_lines(surface, "TriangleList", TRIANGLE)
    surface:expect(
      mode == "Solid" and { rect = { 8, 3, 5, 5 }, color = GREEN } or { color = shapes.stroked(EDGES, GREEN, BLACK) }
    )
  end
end)

for _, cull in ipairs { "None", "CullClockwiseFace", "CullCounterClockwiseFace" } do
  case("culling." .. tables.snake_case(cull), TRIANGLE_OPTIONS, function()
    local surface = open_wireframe(nil, { cull = cull })
    for culled_by, points in pairs {
      CullClockwiseFace = TRIANGLE,
      CullCounterClockwiseFace = shapes.reversed(TRIANGLE),
    } do
      clear { color = BLACK }
      draw_lines(surface, "TriangleList", points)
      surface:expect { color = cull == culled_by and BLACK or shapes.stroked(EDGES, GREEN, BLACK) }
    end
  end)
end

-- The near plane cuts the triangle at x = 4.75. Drivers differ on whether the cut is outlined, and on the
-- pixels of a diagonal that no longer ends at a pixel centre.
case("clipped", { rule = { TRIANGLE_OPTIONS.rule, "depth.clip_range" }, needs = "wireframe" }, function()
  local surface = open_wireframe()
  local outline = shapes.stroked(EDGES, GREEN, BLACK)
  draw_lines(surface, "TriangleList", { { 1, 2, -0.35 }, { 13, 2, 0.85 }, { 13, 14, 0.85 } })
  surface:expect {
    color = function(x, y)
      return x < 4 and BLACK or x > 5 and y < x - 1 and outline(x, y) or nil
    end,
  }
end)

case("biased", TRIANGLE_OPTIONS, function()
  local surface = probe.open("back_buffer", SIZE)
  surface:quad { color = BLUE, depth = 0.74 }
  rasterizer { fill = "WireFrame", depth_bias = -1 / 32 }
  draw_lines(surface, "TriangleList", TRIANGLE)
  surface:expect { color = shapes.stroked(EDGES, GREEN, BLUE) }
  surface:relax()
  clear { color = BLACK }
  surface:quad { color = BLUE, depth = 0.74 }
  rasterizer { fill = "WireFrame" }
  draw_lines(surface, "TriangleList", TRIANGLE)
  surface:expect { color = BLUE }
end)

case("stencilled", TRIANGLE_OPTIONS, function()
  local surface = open_wireframe()
  depth_stencil { stencil_test = true, stencil_pass = "Replace", reference = 7 }
  draw_lines(surface, "TriangleList", TRIANGLE)
  surface:expect_stencil(shapes.stroked(EDGES, 7, 0))
end)

for _, primitive in ipairs { "TriangleList", "TriangleStrip" } do
  case("refused." .. tables.snake_case(primitive), { rule = "wireframe.refused" }, function()
    local surface = open_wireframe()
    surface:draw(primitive, GREEN, TRIANGLE)
    expect_refused { error = "NotSupported", unless = "wireframe" }
    surface:expect { color = BLACK, unless = "wireframe" }
    rasterizer {}
    surface:quad { color = BLUE }
    surface:expect { color = BLUE }
  end)
end

case("refused.sprites", { rule = "wireframe.refused" }, function()
  local surface = open_wireframe()
  texture { id = "white", size = { 1, 1 }, data = WHITE }
  begin_sprites { keep = "Rasterizer" }
  sprite { texture = "white", rect = { 1, 1, 14, 14 } }
  end_sprites {}
  expect_refused { error = "NotSupported", unless = "wireframe" }
  surface:expect { rect = { 3, 3, 3, 3 }, color = BLACK }
end)

case("refused.without_extension", { rule = "wireframe.refused" }, function()
  local embedded = { "es20", "es30", "es31", "es32", "webgl1", "webgl2" }
  local surface = probe.open("back_buffer", { hide_extensions = { "GL_NV_polygon_mode", "GL_WEBGL_polygon_mode" } })
  rasterizer { fill = "WireFrame" }
  draw_lines(surface, "TriangleList", { { 1, 1 }, { 6, 1 }, { 1, 6 } })
  expect_refused { error = "NotSupported", when = embedded }
  surface:expect { color = BLACK, when = embedded }
  surface:expect { rect = { 2, 2, 1, 1 }, color = BLACK }
end)

case("lines_and_clears", { rule = "wireframe.triangles_only" }, function()
  local surface = open_wireframe()
  clear { color = BLUE }
  draw_lines(surface, "LineList", { A, B })
  draw_lines(surface, "LineStrip", { B, C, A })
  surface:expect { color = shapes.stroked(EDGES, GREEN, BLUE) }
end)

case("points", { rule = { "wireframe.triangles_only", "buffer.points" } }, function()
  local surface = open_wireframe()
  draw_lines(surface, "PointListEXT", { { 12, 11 } })
  surface:expect { rect = { 12, 11, 1, 1 }, color = GREEN, outside = BLACK }
end)
