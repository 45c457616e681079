-- More resources at once, and more uses of one within a frame, than 8 bits or a small ring hold. The last come
-- back to the first.
local pictures = require "lib.pictures"
local queries = require "lib.queries"
local tables = require "lib.tables"
local walk = require "lib.walk"

local MANY = 260
local LAYOUT = "Position:Vector3,Color:Color"

local function triangle(color)
  return vertices(LAYOUT, { { walk.COVER[1], color }, { walk.COVER[2], color }, { walk.COVER[3], color } })
end

-- Creates MANY resources, and only then draws with each. Each is followed by the one that is 256 before it.
local function alive_together(name, options, create, draw)
  case(name, options, function()
    local board = walk.start(17, 16)
    local colors = tables.generate(1, MANY, walk.color)
    for i, color in ipairs(colors) do
      create("r" .. i, color)
    end
    for i = 1, MANY do
      for _, each in ipairs { i, i > 256 and i - 256 or nil } do
        viewport { rect = board:take(colors[each]) }
        draw("r" .. each)
      end
    end
    board:expect()
  end)
end

alive_together("textures", { rule = "texture.update_order" }, function(id, color)
  texture { id = id, size = { 1, 1 }, data = color }
end, function(id)
  basic_effect { texture = id }
  fill { effect = false }
end)

alive_together("vertex_buffers", { rule = "buffer.set_data" }, function(id, color)
  vertex_buffer { id = id, layout = LAYOUT, data = triangle(color) }
end, function(id)
  basic_effect { vertex_color = true }
  bind_vertices { buffers = id }
  draw { count = 1 }
end)

alive_together("effects", { rule = "effect.apply" }, function(id, color)
  basic_effect { id = id, diffuse = { color[1] / 255, color[2] / 255, color[3] / 255 } }
end, function(id)
  apply_effect { effect = id }
  fill { effect = false }
end)

alive_together("targets", { rule = { "target.preserve", "target.back_buffer_preserved" } }, function(id, color)
  target { id = id, size = { 1, 1 }, usage = "PreserveContents" }
  set_targets { targets = id }
  clear { color = color }
  set_targets {}
end, function(id)
  basic_effect { texture = id }
  fill { effect = false }
end)

case("queries", { rule = "query.result_lasts", needs = "query" }, function()
  walk.start(8, 1)
  for i = 1, MANY do
    query { id = "q" .. i }
    begin_query { query = "q" .. i }
    quad { rect = { 0, 0, i % 7 + 1, 1 }, depth = i % 3 < 2 and 0 or 2 }
    end_query { query = "q" .. i }
  end
  for _, i in ipairs { 1, 2, 3, 64, 129, 256, 257, 258, 259 } do
    queries.expect("q" .. i, i % 3 < 2 and i % 7 + 1 or 0)
  end
end)

local function zeros(count)
  return tables.generate(1, count, function()
    return 0
  end)
end

-- Together they are over 64 KiB.
case("user_draws", { rule = "buffer.user_draws" }, function()
  local board = walk.start(17, 16)
  basic_effect { vertex_color = true }
  for i = 1, MANY do
    local color, padding = walk.color(), 3 * math.random(0, 12)
    viewport { rect = board:take(color) }
    local fields = { count = padding // 3 + 1, layout = LAYOUT, data = { zeros(16 * padding), triangle(color) } }
    if i % 2 == 0 then
      draw_user(fields)
    else
      draw_user_indexed(tables.merge(fields, { count = 1, indices = { padding, padding + 1, padding + 2 } }))
    end
  end
  board:expect()
end)

case("appended_vertices", { rule = "buffer.set_data" }, function()
  local board = walk.start(17, 16)
  basic_effect { vertex_color = true }
  vertex_buffer { id = "ring", layout = LAYOUT, count = 3 * 7, dynamic = true }
  bind_vertices { buffers = "ring" }
  for i = 0, MANY - 1 do
    local color, options = walk.color(), i % 7 == 0 and "Discard" or "NoOverwrite"
    set_buffer_data { buffer = "ring", offset = 48 * (i % 7), data = triangle(color), options = options }
    viewport { rect = board:take(color) }
    draw { count = 1, start = 3 * (i % 7) }
  end
  board:expect()
end)

-- More slices of one index buffer than a cache of their ranges holds. Each slice reaches as far as its base lets it.
case("index_slices", { rule = "base_vertex.range" }, function()
  local board = walk.start(16, 16)
  local TRIANGLES = 8
  local colors = tables.generate(1, TRIANGLES, walk.color)
  local named = tables.generate(1, 40, function()
    return math.random(0, TRIANGLES - 1)
  end)
  basic_effect { vertex_color = true }
  vertex_buffer {
    id = "v",
    layout = LAYOUT,
    data = tables.generate(1, TRIANGLES, function(i)
      return triangle(colors[i])
    end),
  }
  index_buffer {
    id = "i",
    indices = tables.generate(0, 3 * #named - 1, function(i)
      return 3 * named[i // 3 + 1] + i % 3
    end),
  }
  bind_vertices { buffers = "v" }
  bind_indices { buffer = "i" }
  while board:room() > 0 do
    local first, count = math.random(#named - 3), math.random(3)
    local slice = { table.unpack(named, first, first + count - 1) }
    local upwards = walk.chance(0.5)
    local base = upwards and TRIANGLES - 1 - math.max(table.unpack(slice)) or -math.min(table.unpack(slice))
    local fields = { count = count, start_index = 3 * (first - 1), base_vertex = 3 * base }
    viewport { rect = board:take(colors[slice[count] + base + 1]) }
    draw_indexed(fields)
    draw_indexed(tables.merge(fields, { base_vertex = 3 * base + (upwards and 1 or -1) }))
    expect_refused { error = "ArgumentOutOfRange" }
  end
  board:expect()
end)

-- Textures that are 256 apart, and also so far apart in the order of the calls, each still make one run.
case("sorted_textures", { rule = { "sprite_batch.chunks", "sprite_batch.sort" } }, function()
  local board = walk.start(26, 20)
  local colors = tables.generate(1, MANY, walk.color)
  for i, color in ipairs(colors) do
    pictures.upload("t" .. i, 1, 1, color)
  end
  reset_calls {}
  begin_sprites { sort = "Texture" }
  for i = 0, 2 * MANY - 1 do
    sprite { texture = "t" .. i % MANY + 1, rect = board:take(colors[i % MANY + 1]) }
  end
  end_sprites {}
  expect_calls { draws = MANY }
  board:expect()
end)

-- A texture that was made and disposed in between must not give a later one the place of a living one.
case("sorted_after_disposals", { rule = { "sprite_batch.chunks", "sprite_batch.sort" } }, function()
  local board = walk.start(6, 2)
  local living = {}
  for i = 1, 9 do
    pictures.upload("t" .. i, 1, 1, WHITE)
    living[#living + 1] = "t" .. i
    if i % 3 == 0 then
      dispose { resource = table.remove(living, #living - 2) }
    end
  end
  reset_calls {}
  begin_sprites { sort = "Texture" }
  for i = 0, 2 * #living - 1 do
    sprite { texture = living[i % #living + 1], rect = board:take(WHITE) }
  end
  end_sprites {}
  expect_calls { draws = #living }
end)
