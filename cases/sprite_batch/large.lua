local pictures = require "lib.pictures"
local sprites = require "lib.sprites"

local CHUNK = 2048
local UNBOUNDED, CHUNKS = "sprite_batch.unbounded", "sprite_batch.chunks"

local function color_of(i)
  return { i & 255, i >> 8 & 255, 90 + 150 * (i >> 16), 255 }
end

-- Draws `count` sprites of one pixel each, row by row, and expects every one of them.
local function draw_pixels(count)
  local width = math.ceil(math.sqrt(count))
  sprites.start { size = { width, count // width + 1 } }
  pictures.upload("white", 1, 1, WHITE)
  begin_sprites {}
  for i = 0, count - 1 do
    sprite { texture = "white", position = { i % width, i // width }, color = color_of(i) }
  end
  end_sprites {}
  expect_pixels {
    color = function(x, y)
      return y * width + x < count and color_of(y * width + x) or sprites.BACKGROUND
    end,
  }
end

for _, count in ipairs { 2047, 2048, 2049, 16384, 16385, 100000 } do
  case("count_" .. count, { rule = { UNBOUNDED, CHUNKS } }, function()
    draw_pixels(count)
    expect_calls { draws = (count + CHUNK - 1) // CHUNK }
  end)
end

-- These count no calls, so that any player can play them, the CPU reference too.
for _, count in ipairs { 2049, 16385 } do
  case("picture_" .. count, { rule = UNBOUNDED }, function()
    draw_pixels(count)
    expect_golden()
  end)
end

-- The sprite that must be drawn first is queued in the second chunk, and the other way round.
case("sorted_across_chunks", { rule = { "sprite_batch.sort", UNBOUNDED } }, function()
  sprites.start { size = { 64, 33 } }
  pictures.upload("white", 1, 1, WHITE)
  begin_sprites { sort = "BackToFront" }
  for i = 0, CHUNK - 1 do
    sprite { texture = "white", position = { i % 64, i // 64 }, color = color_of(i), depth = i * 37 % CHUNK / 4096 }
  end
  sprite { texture = "white", rect = { 0, 0, 64, 33 }, color = GREEN, depth = 0.75 }
  end_sprites {}
  expect_pixels {
    color = function(x, y)
      return y < 32 and color_of(y * 64 + x) or GREEN
    end,
  }
end)

-- A run is counted from its own first sprite, not from the start of the batch.
case("chunk_starts_with_its_texture", { rule = CHUNKS }, function()
  sprites.start { size = { 64, 33 } }
  pictures.upload("red", 1, 1, RED)
  pictures.upload("green", 1, 1, GREEN)
  begin_sprites {}
  for i = 0, CHUNK + 63 do
    sprite { texture = i < 64 and "red" or "green", position = { i % 64, i // 64 } }
  end
  end_sprites {}
  expect_calls { draws = 2 }
  expect_pixels { rect = { 0, 0, 64, 1 }, color = RED, outside = GREEN }
end)
