local tiles = require "lib.tiles"

local NATIVE = "base_vertex.native_call"
local DESKTOP = { "gl33", "gl45" }

local function expect_native_on_desktop(name)
  expect_calls { name = name, count = 1, draws = 1, when = DESKTOP }
  expect_calls { name = name, count = 0, draws = 1, unless = DESKTOP }
end

case("indexed", { rule = NATIVE }, function()
  tiles.start()
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(0))
  reset_calls {}
  draw_indexed { count = 2, base_vertex = 20 }
  expect_native_on_desktop("glDrawElementsBaseVertex")
  tiles.expect { 5 }
end)

case("instanced", { rule = NATIVE, needs = "instancing" }, function()
  tiles.start()
  tiles.create_streams()
  bind_vertices { buffers = { "positions", "colors" }, frequencies = { 0, 1 } }
  tiles.bind_indices(tiles.indices(0))
  reset_calls {}
  draw_instanced { count = 2, base_vertex = 20, instances = 1 }
  expect_native_on_desktop("glDrawElementsInstancedBaseVertex")
  tiles.expect { { 5, tiles.color(0) } }
end)

case("negative", { rule = { NATIVE, "base_vertex.negative" } }, function()
  tiles.start()
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(12))
  reset_calls {}
  draw_indexed { count = 2, base_vertex = -8 }
  expect_calls { name = "glDrawElementsBaseVertex", count = 0, unless = DESKTOP }
  expect_calls { draws = 1 }
  tiles.expect { 1 }
end)

case("positive_uploads_nothing", { rule = NATIVE }, function()
  tiles.start()
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(0))
  draw_indexed { count = 2 }
  reset_calls {}
  draw_indexed { count = 2, base_vertex = 4 }
  draw_indexed { count = 2 }
  expect_calls { draws = 2, buffer_uploads = 0 }
end)
