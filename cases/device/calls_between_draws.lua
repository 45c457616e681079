-- Counts single entry points over two draws, between which little or nothing changes.
local pictures = require "lib.pictures"
local tiles = require "lib.tiles"

local RULE = "device.redundant_state"

local function start()
  tiles.start()
  tiles.bind_vertices()
  tiles.bind_indices(tiles.indices(0, 4))
  pictures.upload("a", 2, 2, RED)
  pictures.upload("b", 2, 2, GREEN)
  tiles.apply_effect { id = "plain" }
  draw_indexed { count = 2 }
  tiles.apply_effect { id = "effect", texture = "a" }
end

-- Expects the calls that `change` and the next draw make, less the draw itself, by name.
local function expect_cost(change, costs)
  draw_indexed { count = 2 }
  reset_calls {}
  change()
  draw_indexed { count = 2 }
  local total = 1
  for name, count in pairs(costs) do
    expect_calls { name = name, count = { min = 0, max = count } }
    total = total + count
  end
  expect_calls { draws = 1, count = { min = 1, max = total } }
end

local PARAMETER = { glSamplerParameterf = 1, glTexParameterf = 1 }

for name, change in pairs {
  same_bindings = { function()
    bind_vertices { buffers = "vertices" }
    bind_indices { buffer = "indices" }
    bind_texture { texture = "a" }
    sampler {}
  end, {} },
  same_effect = { function() apply_effect { effect = "effect" } end, { glUniform4fv = 1 } },
  texture = { function() bind_texture { texture = "b" } end, { glBindTexture = 1, glTexParameterf = 5 } },
  unsampled_slot = { function() bind_texture { slot = 3, texture = "b" } end, {} },
  address_mode = { function() sampler { address_v = "Clamp" } end, PARAMETER },
  viewport = { function() viewport { rect = { 1, 1, 8, 4 } } end, { glViewport = 1, glUniform4fv = 1 } },
  binding_offset = { function()
    bind_vertices { buffers = "vertices", offsets = 4 }
  end, { glVertexAttribPointer = 2 } },
  buffer_patched = { function()
    set_buffer_data { buffer = "vertices", data = RED, options = "NoOverwrite" }
  end, { glBufferSubData = 1 } },
  buffer_discarded = { function()
    set_buffer_data { buffer = "vertices", data = RED, options = "Discard" }
  end, { glBufferData = 1 } },
  texture_patched = { function()
    set_texture_data { texture = "b", rect = { 0, 0, 1, 1 }, data = RED }
  end, { glTexSubImage2D = 1, glBindTexture = 2 } },
  other_effect = { function() apply_effect { effect = "plain" } end, { glUseProgram = 1, glUniform4fv = 1 } },
  clear = { function() clear { color = tiles.BACKGROUND } end, { glClear = 1 } },
  present = { function() present {} end, {} },
} do
  case(name, { rule = RULE }, function()
    start()
    expect_cost(change[1], change[2])
  end)
end

case("several_targets", { rule = RULE, needs = "mrt" }, function()
  start()
  target { id = "first", size = tiles.SIZE }
  target { id = "second", size = tiles.SIZE }
  set_targets { targets = { "first", "second" } }
  expect_cost(function() blend {} end, {})
end)
