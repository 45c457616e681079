local matrix = require "lib.matrix"
local pictures = require "lib.pictures"
local sprites = require "lib.sprites"
local tables = require "lib.tables"

local TINT = { 240, 150, 90, 200 }
local SOURCE = { 2, 1, 5, 3 }
local BOTH = { "FlipHorizontally", "FlipVertically" }

-- Each entry holds the fields of one sprite of an 8 by 4 texture. `batch` is for Begin, `model` is
-- for sprites.expect, and `golden` asks for a picture too.
local function family(prefix, rule_name, entries)
  for name, entry in tables.sorted(entries) do
    case(prefix .. "." .. name, { rule = entry.rule or "sprite_batch." .. rule_name }, function()
      local fields = tables.merge(entry)
      fields.batch, fields.model, fields.golden, fields.unseen, fields.rule = nil, nil, nil, nil, nil
      sprites.start { size = { 20, 16 } }
      local picture = pictures.patterned("picture", 8, 4, 0, entry.color ~= nil)
      begin_sprites(tables.merge({ blend = "Opaque", sampler = "PointClamp" }, entry.batch))
      local shape = sprites.draw(picture, fields)
      end_sprites {}
      local model = tables.merge(entry.model, { transform = entry.batch and entry.batch.transform })
      sprites.expect(entry.unseen and {} or { shape }, model)
      if entry.golden then
        expect_golden()
      end
    end)
  end
end

local LINEAR = { sampler = "LinearClamp" }
local LINEAR_MODEL = { sampler = { linear = true } }

family("overload", "placement", {
  position = { position = { 3, 5 } },
  position_source = { position = { 3, 5 }, source = SOURCE },
  position_uniform_scale = {
    position = { 6, 3 },
    source = SOURCE,
    color = TINT,
    rotation = 0.3,
    origin = { 1, 0.5 },
    scale = { 3, 3 },
    flip = "FlipVertically",
    depth = 0.25,
    golden = true,
  },
  position_2d_scale = {
    position = { 6, 7 },
    source = SOURCE,
    color = TINT,
    rotation = -0.4,
    origin = { 2, 1 },
    scale = { 2, 3 },
    flip = "FlipHorizontally",
    depth = 0.5,
    golden = true,
  },
  rect = { rect = { 2, 3, 16, 12 } },
  rect_source = { rect = { 2, 3, 15, 6 }, source = SOURCE },
  rect_full = {
    rect = { 9, 6, 15, 6 },
    source = SOURCE,
    color = TINT,
    rotation = 0.6,
    origin = { 2, 1.5 },
    flip = BOTH,
    depth = 0.75,
    golden = true,
  },
})

family("place", "placement", {
  scale_without_source = { position = { 1, 2 }, scale = { 2, 3 } },
  shrunk = { rect = { 4, 5, 3, 3 } },
  past_top_left = { position = { -3, -1 } },
  past_bottom_right = { position = { 15, 13 } },
  negative_rect_corner = { rect = { -5, -2, 16, 8 } },
  fraction_rounds_down = { position = { 3.375, 5.25 } },
  fraction_rounds_up = { position = { 3.625, 5.75 } },
  fraction_filtered = { position = { 3.25, 5.75 }, batch = LINEAR, model = LINEAR_MODEL, golden = true },
  -- Checked as point samples, exactly: at 1:1 no neighbour may bleed in.
  whole_position_unblurred = { position = { 3, 5 }, batch = LINEAR, rule = "raster.pixel_centre" },
  empty_rect = { rect = { 3, 5, 0, 4 }, unseen = true },
  zero_scale = { position = { 3, 5 }, scale = { 2, 0 }, unseen = true },
  empty_source = { position = { 3, 5 }, source = { 1, 1, 0, 0 }, unseen = true },
})

family("source", "source", {
  one_texel = { rect = { 2, 3, 7, 5 }, source = { 6, 2, 1, 1 } },
  outside_clamped = { position = { 1, 2 }, source = { -3, -2, 17, 11 } },
  outside_wrapped = {
    position = { 1, 2 },
    source = { -3, -2, 17, 11 },
    batch = { sampler = "PointWrap" },
    model = { sampler = { address_u = "Wrap", address_v = "Wrap" } },
    golden = true,
  },
  filter_reads_beyond_it = { rect = { 0, 2, 20, 8 }, source = { 2, 1, 5, 2 }, batch = LINEAR, model = LINEAR_MODEL },
})

family("origin", "origin", {
  unscaled = { position = { 6, 5 }, origin = { 3, 1 } },
  scaled = { position = { 7, 5 }, origin = { 3, 1 }, scale = { 2, 3 } },
  relative_to_source = { position = { 6, 5 }, source = SOURCE, origin = { 3, 1 } },
  stretched_by_rect = { rect = { 10, 5, 15, 6 }, source = SOURCE, origin = { 3, 1 } },
  rect_without_source = { rect = { 7, 5, 16, 12 }, origin = { 3, 1 } },
  outside_the_sprite = { position = { 2, 12 }, origin = { -4, 9 } },
  quarter_turn = { position = { 9, 3 }, rotation = math.pi / 2 },
  half_turn = { position = { 12, 9 }, rotation = math.pi, origin = { 1, 2 } },
  quarter_turn_back = { position = { 6, 9 }, rotation = -math.pi / 2, origin = { 3, 1 } },
  scale_before_turn = { position = { 14, 2 }, rotation = math.pi / 2, origin = { 1, 0 }, scale = { 1, 3 } },
  many_turns = { position = { 9, 7 }, rotation = 20, origin = { 4, 2 }, scale = { 2, 2 } },
})

family("flip", "flip", {
  horizontal = { position = { 3, 5 }, flip = "FlipHorizontally" },
  vertical = { position = { 3, 5 }, flip = "FlipVertically" },
  both = { rect = { 3, 5, 16, 8 }, flip = BOTH, golden = true },
  within_source = { position = { 3, 5 }, source = { 1, 0, 4, 3 }, flip = BOTH },
  keeps_origin = { position = { 8, 5 }, origin = { 2, 1 }, flip = BOTH },
})

family("winding", "winding", {
  negative_x_culled = { position = { 12, 5 }, scale = { -1, 1 }, unseen = true },
  negative_y_culled = { position = { 3, 9 }, scale = { 1, -1 }, unseen = true },
  negative_width_culled = { rect = { 12, 5, -8, 4 }, unseen = true },
  both_negative_drawn = { position = { 18, 9 }, scale = { -2, -1 } },
  negative_x_unculled = { position = { 12, 5 }, scale = { -1, 2 }, batch = { rasterizer = "CullNone" } },
  negative_y_cull_clockwise = { position = { 3, 9 }, scale = { 2, -1 }, batch = { rasterizer = "CullClockwise" } },
  plain_cull_clockwise = { position = { 3, 5 }, batch = { rasterizer = "CullClockwise" }, unseen = true },
  mirroring_transform = { position = { -12, 5 }, batch = { transform = matrix.scale(-1, 1, 1) }, unseen = true },
})

family("tint", "tint", {
  every_channel = { position = { 3, 5 }, color = TINT },
  transparent = { position = { 3, 5 }, color = TRANSPARENT },
})

local CLIPPED = { "sprite_batch.layer_depth", "depth.clip_range" }

family("depth", "layer_depth", {
  farthest = { position = { 3, 5 }, depth = 1 },
  beyond_far_clipped = { position = { 3, 5 }, depth = 1.125, unseen = true, rule = CLIPPED },
  before_near_clipped = { position = { 3, 5 }, depth = -0.125, unseen = true, rule = CLIPPED },
})

local function transformed(transform, fields)
  return tables.merge({ position = { 1, 2 }, batch = { transform = transform } }, fields)
end

family("transform", "transform", {
  translation = transformed(matrix.translation(5, 7, 0)),
  scale_moves_position = transformed(matrix.scale(2, 3, 1), { position = { 2, 1 } }),
  camera = transformed(
    matrix.multiply(
      matrix.translation(-5, -4, 0),
      matrix.rotation_z(0.5),
      matrix.scale(2, 2.5, 1),
      matrix.translation(10, 8, 0)
    ),
    { golden = true }
  ),
  shear = transformed({ 2, 0.5, 0, 0, -0.75, 2, 0, 0, 0, 0, 1, 0, 4, 1, 0, 1 }, { golden = true }),
  after_own_rotation = transformed(matrix.scale(3, 1, 1), { position = { 5, 3 }, rotation = math.pi / 2 }),
  depth_moves_sprite = transformed({ 1, 0, 0, 0, 0, 1, 0, 0, 8, 12, 1, 0, 0, 0, 0, 1 }, { depth = 0.5 }),
  divides_by_w = transformed { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5 },
  brings_depth_into_range = transformed(matrix.scale(1, 1, 0.125), { depth = 5 }),
  takes_depth_out_of_range = transformed(matrix.translation(0, 0, 0.75), { depth = 0.5, unseen = true }),
})

case("transform.lasts_one_batch", { rule = "sprite_batch.transform" }, function()
  sprites.start()
  local picture = pictures.patterned("picture", 4, 2)
  local shapes = {}
  for i, move in ipairs { { 5, 1 }, false, { 9, 7 }, { 9, 3 } } do
    sprites.begin { transform = move and matrix.translation(move[1], move[2], 0) or nil }
    sprite { texture = "picture" }
    end_sprites {}
    shapes[i] = sprites.shape(picture, { position = move or nil })
  end
  sprites.expect(shapes)
end)

case("depth.tested_against_3d", { rule = "sprite_batch.layer_depth" }, function()
  sprites.start()
  fill { color = sprites.BACKGROUND, depth = 0.4 }
  local picture = pictures.patterned("picture", 4, 2)
  sprites.begin { depth_stencil = "Default" }
  local near = sprites.draw(picture, { position = { 1, 1 }, depth = 0.39 })
  sprites.draw(picture, { position = { 9, 7 }, depth = 0.41 })
  end_sprites {}
  quad { rect = { 1, 1, 4, 2 }, color = RED, depth = 0.395 }
  sprites.expect { near }
end)

case("source.size_of_each_texture", { rule = "sprite_batch.source" }, function()
  sprites.start()
  local wide, odd = pictures.patterned("wide", 8, 2), pictures.patterned("odd", 3, 5, 1)
  begin_sprites { sampler = "PointClamp" }
  local shapes = {
    sprites.draw(wide, { position = { 1, 1 }, source = { 1, 0, 2, 2 } }),
    sprites.draw(odd, { position = { 5, 1 }, source = { 1, 0, 2, 2 } }),
    sprites.draw(wide, { position = { 1, 5 } }),
    sprites.draw(odd, { position = { 11, 5 } }),
  }
  end_sprites {}
  sprites.expect(shapes)
end)

case("origin.each_sprite_its_own_rotation", { rule = "sprite_batch.origin" }, function()
  sprites.start { size = { 32, 24 } }
  local picture = pictures.patterned("picture", 4, 2)
  local shapes = {}
  begin_sprites { sampler = "PointClamp" }
  for i, rotation in ipairs { 0.4, 0.4, 0, 2.1, -0.4, 0 } do
    local position = { (i - 1) % 3 * 10 + 5, (i - 1) // 3 * 11 + 6 }
    shapes[i] = sprites.draw(picture, { position = position, rotation = rotation, origin = { 2, 1 }, scale = { 2, 3 } })
  end
  end_sprites {}
  sprites.expect(shapes)
  expect_golden()
end)

case("origin.in_one_texel", { rule = "sprite_batch.origin" }, function()
  sprites.start()
  local dot = pictures.upload("dot", 1, 1, GREEN)
  begin_sprites { blend = "Opaque", sampler = "PointClamp" }
  local shape = sprites.draw(dot, { position = { 8, 6 }, origin = { 0.5, 1 }, scale = { 6, 4 }, rotation = 1 })
  end_sprites {}
  sprites.expect { shape }
end)
