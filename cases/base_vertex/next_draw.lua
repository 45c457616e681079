local pictures = require "lib.pictures"
local tables = require "lib.tables"
local tiles = require "lib.tiles"

-- Each of these draws tile 2.
local followers = {
  indexed = function()
    draw_indexed { count = 2 }
  end,
  unindexed = function()
    draw { primitive = "TriangleStrip", count = 2, start = 8 }
  end,
  user = function()
    draw_user { primitive = "TriangleStrip", count = 2, layout = tiles.LAYOUT, data = tiles.data(2) }
  end,
  user_indexed = function()
    draw_user_indexed { count = 2, layout = tiles.LAYOUT, data = tiles.data(), indices = tiles.indices(8) }
  end,
  other_buffer = function()
    vertex_buffer { id = "other", layout = tiles.LAYOUT, data = tiles.data(0, 2) }
    bind_vertices { buffers = "other" }
    draw_indexed { count = 2 }
  end,
  sprite = function()
    pictures.upload("white", 1, 1, WHITE)
    begin_sprites { blend = "Opaque" }
    sprite { texture = "white", rect = tiles.rect(2), color = tiles.color(2) }
    end_sprites {}
  end,
}

for name, follow in tables.sorted(followers) do
  for sign, base in tables.sorted { positive = 16, negative = -8 } do
    case(name .. "_after_" .. sign, { rule = "base_vertex.one_draw" }, function()
      tiles.start()
      tiles.bind_vertices()
      tiles.bind_indices(tiles.indices(8))
      draw_indexed { count = 2, base_vertex = base }
      follow()
      tiles.expect { 2 + base // 4, 2 }
    end)
  end
end

case("bases_do_not_add_up", { rule = "base_vertex.one_draw" }, function()
  tiles.start()
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(8, 12))
  draw_indexed { count = 2, base_vertex = 4 }
  draw_indexed { count = 2, base_vertex = 4, start_index = 6 }
  draw_indexed { count = 2, base_vertex = -4 }
  draw_indexed { count = 2, base_vertex = 16 }
  draw_indexed { count = 2, base_vertex = -8 }
  tiles.expect { 3, 4, 1, 6, 0 }
  expect_golden()
end)
