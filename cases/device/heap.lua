-- Each of a call's allocations fails in turn, and what the call then makes must be whole.
local fonts = require "lib.fonts"
local loss = require "lib.loss"
local pictures = require "lib.pictures"
local probe = require "lib.probe"
local tiles = require "lib.tiles"

local RULE = "device.out_of_memory"

local function starved(verb, fields)
  fail_allocations {}
  verb(fields or {})
end

local function expect_exhausted(nth, verb, fields)
  fail_allocations { nth = nth }
  verb(fields or {})
  expect_refused { error = "OutOfMemory" }
end

case("context_and_device", { rule = RULE }, function()
  tiles.start()
  starved(second_context, { device = true })
  starved(switch_device)
  switch_device {}
  tiles.expect_usable()
end)

case("query", { rule = RULE, needs = "query" }, function()
  device {}
  expect_exhausted(1, query, { id = "q" })
end)

case("buffers", { rule = RULE }, function()
  tiles.start()
  starved(basic_effect, { projection = tiles.PROJECTION, vertex_color = true })
  starved(vertex_buffer, { id = "v", layout = tiles.LAYOUT, data = tiles.data() })
  starved(index_buffer, { id = "i", indices = tiles.indices(4) })
  bind_vertices { buffers = "v" }
  bind_indices { buffer = "i" }
  draw_indexed { count = 2 }
  expect_exhausted(1, draw_user_indexed, {
    count = 2, layout = tiles.LAYOUT, data = tiles.data(3), indices = tiles.indices(0),
  })
  tiles.expect { 1 }
end)

case("textures", { rule = RULE }, function()
  device { size = { 4, 4 } }
  local at = pictures.pattern(4, 4)
  local data = texels(4, 4, at)
  starved(texture, { id = "t", size = { 4, 4 }, mips = true })
  context_recovery { enabled = false }
  set_texture_data { texture = "t", data = data }
  lose_context {}
  starved(restore_context)
  context_recovery { enabled = true }
  starved(set_texture_data, { texture = "t", data = data })
  loss.cycle()
  probe.blit("t", { rect = { 0, 0, 4, 4 } })
  expect_pixels { color = at }
end)

case("converted_texels", { rule = RULE, needs = "sized_formats" }, function()
  device { size = { 1, 1 } }
  starved(texture_cube, { id = "cube", format = "Bgra4444", size = 2, mips = true })
  starved(texture, { id = "t", format = "Bgra4444", size = { 1, 1 } })
  set_texture_data { texture = "t", data = { "u16", 0xF0F0 } }
  expect_exhausted(1, set_texture_data, { texture = "t", data = { "u16", 0xFF00 } })
  read_texture_data { texture = "t" }
  expect_bytes { data = { "u16", 0xF0F0 } }
  probe.blit("t", { rect = { 0, 0, 1, 1 } })
  expect_pixels { color = GREEN }
  target { id = "wide", format = "Rgba1010102", size = { 1, 1 } }
  expect_exhausted(1, read_texture_data, { texture = "wide" })
end)

case("custom_effect", { rule = RULE }, function()
  device { size = { 1, 1 } }
  starved(custom_effect, { id = "sum", vertex = "void main() { gl_Position = ez_Input0; }",
    fragment = "uniform vec4 A; uniform vec4 B; void main() { ez_Output0 = A + B; }" })
  set_uniform { effect = "sum", name = "A", values = { 1, 0, 0, 0 } }
  set_uniform { effect = "sum", name = "B", values = { 0, 1, 0, 1 } }
  apply_effect { effect = "sum" }
  fill { effect = false }
  expect_pixels { color = YELLOW }
end)

case("sprites", { rule = RULE }, function()
  tiles.start()
  pictures.upload("t", 1, 1, RED)
  starved(begin_sprites, { sort = "Texture" })
  starved(sprite, { texture = "t", rect = tiles.rect(1) })
  -- The order, the indices and the vertices each need room.
  for _, nth in ipairs { 1, 2, 3 } do
    expect_exhausted(nth, end_sprites)
    begin_sprites { sort = "Texture" }
    sprite { texture = "t", rect = tiles.rect(2) }
  end
  end_sprites {}
  tiles.expect { { 2, RED } }
end)

case("text", { rule = RULE }, function()
  tiles.start()
  texture { id = "atlas", size = { 16, 8 } }
  starved(font, fonts.fields(fonts.GLYPHS))
  begin_sprites { blend = "Opaque" }
  expect_exhausted(1, draw_text, { font = "font", text = "AAA" })
  end_sprites {}
  tiles.expect {}
end)

case("display", { rule = RULE }, function()
  device { size = { 2, 2 } }
  starved(display.create)
  starved(display.texture, { id = "t", size = { 1, 1 }, data = { 1 }, palette = { RED, GREEN } })
  starved(display.framebuffer, { id = "framebuffer", size = { 2, 2 } })
  starved(display.mesh, { id = "mesh", count = 3 })
  starved(display.shader, { id = "shader" })
  starved(display.chunk, { id = "chunk", size = { 1, 1 }, tileset = "t", tile = { 1, 1 }, tiles = { 0 } })
  display.preview { console = "Psp" }
  display.draw_chunk { chunk = "chunk" }
  expect_exhausted(1, display.flush)
  display.draw_chunk { chunk = "chunk", position = { 1, 0 } }
  display.flush {}
  expect_pixels { rect = { 1, 0, 1, 1 }, color = GREEN, outside = BLACK }
end)

case("steady_frames", { rule = "device.steady_frames" }, function()
  tiles.start()
  pictures.upload("t", 1, 1, RED)
  for frame, count in ipairs { 3, 3, 2 } do
    local function play(verb, fields)
      if frame > 1 then
        fail_allocations { nth = 1 }
      end
      verb(fields)
    end
    play(begin_sprites, {})
    for tile = 1, count do
      play(sprite, { texture = "t", rect = tiles.rect(tile) })
    end
    play(end_sprites, {})
  end
  tiles.expect { { 1, RED }, { 2, RED }, { 3, RED } }
end)
