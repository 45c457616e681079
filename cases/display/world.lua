-- 3D quads, against rays cast from the camera.
local lib = require "lib.display"
local tables = require "lib.tables"
local vector = require "lib.vector"
local refused, accepted = lib.refused, lib.accepted

local WIDTH, HEIGHT = 32, 24
local LENS = { fov_y = 268, aspect = 341, near_z = 10 * 256, far_z = 2000 * 256 }

-- Returns a function of a point in pixels: the distance along the view, and the texel, of `quad` there.
local function caster(lens, view, quad, image)
  local forward = vector.normalize(vector.subtract(view.target, view.eye))
  local right = vector.normalize(vector.cross(forward, view.up or { 0, 1, 0 }))
  local up = vector.cross(right, forward)
  local spread = math.tan(lens.fov_y / 256 / 2)
  local normal = vector.cross(quad.right, quad.up)
  local offset = vector.subtract(view.eye, quad.center)
  -- Each of these, dotted with a point of the quad's plane, gives one of its coordinates.
  local to_u = vector.scale(vector.cross(quad.up, normal), 1 / vector.dot(normal, normal))
  local to_v = vector.scale(vector.cross(normal, quad.right), 1 / vector.dot(normal, normal))
  local function along(axis)
    local f, r, u = vector.dot(forward, axis), vector.dot(right, axis), vector.dot(up, axis)
    return function(x, y)
      return f + r * x + u * y
    end, vector.dot(offset, axis)
  end
  local ray_n, eye_n = along(normal)
  local ray_u, eye_u = along(to_u)
  local ray_v, eye_v = along(to_v)
  return function(x, y)
    x, y = (2 * x / WIDTH - 1) * spread * lens.aspect / 256, (1 - 2 * y / HEIGHT) * spread
    local distance = -eye_n / ray_n(x, y)
    local u, v = eye_u + distance * ray_u(x, y), eye_v + distance * ray_v(x, y)
    if distance > lens.near_z / 256 and distance < lens.far_z / 256 and math.abs(u) < 1 and math.abs(v) < 1 then
      return distance, image.at(math.floor((1 + u) / 2 * image.width), math.floor((1 - v) / 2 * image.height))
    end
  end
end

local function expect_nearest(casters)
  expect_pixels {
    color = lib.away_from_edges(function(x, y)
      local nearest, color = math.huge, lib.BACKGROUND
      for _, cast in ipairs(casters) do
        local distance, texel = cast(x, y)
        if distance and distance < nearest and texel[4] > 0 then
          nearest, color = distance, texel
        end
      end
      return color
    end),
  }
end

local function set_camera(lens, view)
  display.projection(lens)
  display.view { eye = view.eye, target = view.target }
end

local FRONT = { eye = { 0, 0, 300 }, target = { 0, 0, 0 } }
local SLANTED = { center = { 20, -10, 15 }, right = { 110, 25, -40 }, up = { -20, 80, 35 } }
local FLOOR = { center = { 30, 5, -20 }, right = { 100, 0, 10 }, up = { 0, 0, -70 } }

for name, scene in
  tables.sorted {
    oblique = { lens = LENS, view = { eye = { 120, 90, 260 }, target = { -15, 10, 25 } }, quad = SLANTED },
    from_behind = { lens = LENS, view = { eye = { 0, 40, -280 }, target = { 0, 0, 0 } }, quad = SLANTED },
    from_the_side = { lens = LENS, view = { eye = { 150, 200, 0 }, target = { 0, 0, 0 } }, quad = FLOOR },
    from_above = {
      lens = LENS,
      view = { eye = { 10, 250, -5 }, target = { 10, 0, -5 }, up = { 0, 0, -1 } },
      quad = FLOOR,
    },
    clipped = {
      lens = { fov_y = 200, aspect = 200, near_z = 255 * 256 + 128, far_z = 320 * 256 },
      view = FRONT,
      quad = SLANTED,
      rule = "depth.clip_range",
    },
  }
do
  case(name, { rule = { "display.quad_3d", scene.rule } }, function()
    lib.start(WIDTH, HEIGHT)
    local image = lib.indexed("t", 3, 2)
    set_camera(scene.lens, scene.view)
    display.quad_3d(tables.merge(scene.quad, { texture = "t" }))
    display.flush {}
    expect_nearest { caster(scene.lens, scene.view, scene.quad, image) }
  end)
end

case("intersecting", { rule = { "display.quad_3d", "display.depth" } }, function()
  lib.start(WIDTH, HEIGHT)
  local holed = lib.indexed("holed", 2, 2, {
    color = function(i)
      return i == 2 and TRANSPARENT or lib.color(i)
    end,
  })
  local wall = { center = { 0, 0, 10 }, right = { 150, 0, 0 }, up = { 0, 60, 0 } }
  set_camera(LENS, FRONT)
  display.quad_3d(tables.merge(SLANTED, { texture = "holed" }))
  display.quad_3d(tables.merge(wall, { tint = CYAN }))
  display.flush {}
  expect_nearest { caster(LENS, FRONT, SLANTED, holed), caster(LENS, FRONT, wall, lib.solid(CYAN)) }
end)

case("camera_holds_for_later_quads", { rule = "display.quad_3d" }, function()
  lib.start(WIDTH, HEIGHT)
  local quad = { center = { 60, 50, 0 }, right = { 30, 0, 0 }, up = { 0, 30, 0 } }
  local lens, view, casters = LENS, FRONT, {}
  local function add(color)
    -- Each is a little nearer, so that none ties with another.
    quad = tables.merge(quad, { center = vector.add(quad.center, { 0, 0, 2 }) })
    display.quad_3d(tables.merge(quad, { tint = color }))
    casters[#casters + 1] = caster(lens, view, quad, lib.solid(color))
  end
  set_camera(lens, view)
  add(RED)
  view = { eye = { 130, 0, 300 }, target = { 130, 0, 0 } }
  display.view(view)
  add(GREEN)
  lens = tables.merge(LENS, { aspect = 150 })
  display.projection(lens)
  add(BLUE)
  display.flush {}
  quad = tables.merge(quad, { center = { 150, -80, 0 } })
  add(YELLOW)
  display.flush {}
  expect_nearest(casters)
end)

case("between_sprites", { rule = "display.depth" }, function()
  local picture = lib.start(8, 4)
  set_camera(LENS, FRONT)
  display.sprite { rect = { 0, 0, 2, 4 }, tint = RED, depth = 99 }
  display.quad_3d { right = { 900, 0, 0 }, up = { 0, 900, 0 }, tint = GREEN, depth = 100 }
  display.sprite { rect = { 4, 0, 2, 4 }, tint = BLUE, depth = 101 }
  display.flush {}
  picture.fill({ 0, 0, 8, 4 }, GREEN)
  picture.fill({ 0, 0, 2, 4 }, RED)
  picture.expect()
end)

case("camera_limits", { rule = "display.camera_limits" }, function()
  lib.start(4, 4)
  refused("InvalidOperation", display.quad_3d, FLOOR)
  refused("Argument", display.view, { eye = { 1, 2, 3 }, target = { 1, 2, 3 } })
  accepted(display.view, { eye = { 1, 2, 3 }, target = { 1, 2, 4 } })
  for _, change in ipairs {
    { fov_y = 0 },
    { fov_y = 805 },
    { aspect = 0 },
    { near_z = 0 },
    { near_z = 7, far_z = 7 },
    { far_z = 1 },
  } do
    refused("ArgumentOutOfRange", display.projection, tables.merge(LENS, change))
  end
  refused("InvalidOperation", display.quad_3d, FLOOR)
  display.destroy {}
  display.create {}
  accepted(display.projection, { fov_y = 1, aspect = 1, near_z = 1, far_z = 2 })
  accepted(display.projection, tables.merge(LENS, { fov_y = 804 }))
  refused("InvalidOperation", display.quad_3d, FLOOR)
  display.view(FRONT)
  accepted(display.quad_3d, FLOOR)
  refused("ArgumentOutOfRange", display.quad_3d, tables.merge(FLOOR, { depth = -1 }))
end)
