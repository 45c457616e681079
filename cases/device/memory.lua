-- The player checks at the end of each case that no GL object is left over.
local loss = require "lib.loss"
local pictures = require "lib.pictures"
local tiles = require "lib.tiles"

local RULE = "device.out_of_memory"

local function expect_exhausted(verb, fields)
  raise_gl_error { out_of_memory = true }
  verb(fields)
  expect_refused { error = "OutOfMemory" }
end

case("creation", { rule = RULE }, function()
  tiles.start()
  expect_exhausted(texture, { id = "texture", size = { 4, 4 }, mips = true })
  expect_exhausted(texture_cube, { id = "cube", size = 4 })
  expect_exhausted(target, { id = "target", size = { 4, 4 }, depth_format = "Depth16" })
  expect_exhausted(vertex_buffer, { id = "vertices", layout = tiles.LAYOUT, count = 1 })
  expect_exhausted(index_buffer, { id = "indices", count = 1 })
  expect_exhausted(begin_sprites, {})
  expect_exhausted(display.create, {})
  tiles.expect_usable()
end)

case("other_errors_are_not_it", { rule = RULE }, function()
  tiles.start()
  raise_gl_error {}
  texture { id = "texture", size = { 4, 4 } }
  expect_accepted()
end)

case("among_other_errors", { rule = RULE }, function()
  tiles.start()
  raise_gl_error {}
  expect_exhausted(texture, { id = "last", size = { 4, 4 } })
  raise_gl_error { out_of_memory = true }
  raise_gl_error {}
  texture { id = "first", size = { 4, 4 } }
  expect_refused { error = "OutOfMemory" }
end)

case("reset", { rule = RULE, needs = "msaa" }, function()
  tiles.start()
  expect_exhausted(reset, { size = { 4, 4 }, samples = 4 })
  expect_state { size = tiles.SIZE, samples = 0 }
  tiles.expect_usable()
end)

case("growing_batch", { rule = RULE }, function()
  tiles.start()
  pictures.upload("t", 1, 1, RED)
  begin_sprites {}
  sprite { texture = "t", rect = { 0, 0, 16, 8 } }
  expect_exhausted(end_sprites, {})
  begin_sprites {}
  sprite { texture = "t", rect = tiles.rect(2) }
  end_sprites {}
  tiles.expect { { 2, RED } }
end)

-- A new context has made no room for a caller's arrays yet.
case("user_draw", { rule = RULE }, function()
  tiles.start()
  loss.cycle()
  clear { color = tiles.BACKGROUND }
  local strip = { primitive = "TriangleStrip", count = 2, layout = tiles.LAYOUT, data = tiles.data(0) }
  expect_exhausted(draw_user, strip)
  tiles.expect_usable()
  strip.indices = { 0, 1, 2, 3 }
  expect_exhausted(draw_user_indexed, strip)
  tiles.expect { 5 }
end)

case("display_objects", { rule = RULE }, function()
  tiles.start()
  display.create {}
  expect_exhausted(display.texture, { id = "texture", size = { 1, 1 }, data = { 0 } })
  expect_exhausted(display.texture, { id = "rgba", format = "Rgba", size = { 1, 1 }, data = RED })
  expect_exhausted(display.framebuffer, { id = "framebuffer", size = { 2, 2 } })
  expect_exhausted(display.mesh, { id = "mesh", count = 3 })
  expect_exhausted(display.chunk, { id = "chunk", size = { 1, 1 }, tile = { 1, 1 }, tiles = { 0 } })
  display.screen { mode = "FixedSize", size = { 4, 4 } }
  expect_exhausted(display.bind_screen, {})
  tiles.expect_usable()
end)
