-- Where the bones do not fit the vertex stage, the renderer has to read the vertices itself.
local matrix = require "lib.matrix"
local tables = require "lib.tables"

local OPTIONS = { rule = "driver.few_uniforms" }

-- Bone 70 does nothing, and bone 71 moves by the width of the picture.
local function start()
  device { size = { 4, 1 } }
  texture { id = "white", size = { 1, 1 }, data = WHITE }
  skinned_effect {
    texture = "white",
    light0 = false,
    emissive = { 0, 1, 0 },
    weights = 2,
    bones = tables.generate(0, 71, function(bone)
      return matrix.translation(bone == 71 and 2 or bone == 70 and 0 or 9, 0, 0)
    end),
  }
end

-- Over the first pixel, wherever its centre is, until bone 71's weight moves it by that many quarters.
local CORNERS = { { -1.125, 3 }, { -0.625, 3 }, { -1.125, -3 }, { -0.625, -3 } }

local function expect_pixel(x)
  expect_pixels { rect = { x, 0, 1, 1 }, color = GREEN, outside = BLACK }
  clear { color = BLACK }
end

for name, formats in pairs {
  floats = { index_format = "Vector2", index_type = "f32", weight_format = "Vector2", weight_type = "f32", one = 1 },
  bytes = { index_format = "Byte4", index_type = "u8", weight_format = "Color", weight_type = "u8", one = 255 },
  shorts = {
    index_format = "Short2",
    index_type = "s16",
    weight_format = "NormalizedShort2",
    weight_type = "s16",
    one = 32767,
  },
} do
  case(name, OPTIONS, function()
    local padding = name == "bytes" and { 0, 0 } or {}
    local data = {}
    for pixel = 0, 3 do
      local weight = formats.one == 1 and pixel / 4 or formats.one * pixel // 4
      for _, corner in ipairs(CORNERS) do
        data[#data + 1] = {
          "f32",
          corner,
          formats.index_type,
          70,
          71,
          padding,
          formats.weight_type,
          formats.one - weight,
          weight,
          padding,
        }
      end
    end
    local layout = ("Position:Vector2,BlendIndices:%s,BlendWeight:%s"):format(
      formats.index_format,
      formats.weight_format
    )
    start()
    vertex_buffer { id = "v", layout = layout, data = data }
    index_buffer { id = "i", indices = { 0, 0, 4, 5, 6, 7 } }
    bind_vertices { buffers = "v", offsets = 4 }
    bind_indices { buffer = "i" }
    draw { primitive = "TriangleStrip", start = 4, count = 2 }
    expect_pixel(2)
    for base, pixel in pairs { [-8] = 0, [0] = 2, [4] = 3 } do
      draw_indexed { primitive = "TriangleStrip", start_index = 2, base_vertex = base, count = 2 }
      expect_pixel(pixel)
    end
    draw_user { primitive = "TriangleStrip", layout = layout, data = data, vertex_offset = 4, count = 2 }
    expect_pixel(1)
  end)
end
