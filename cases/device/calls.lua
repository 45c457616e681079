local probe = require "lib.probe"
local tables = require "lib.tables"

local BLEND = { preset = "NonPremultiplied", color_source = "BlendFactor", factor = { 1, 2, 3, 4 }, write = 7 }
local DEPTH_STENCIL = { stencil_test = true, stencil_pass = "Replace", reference = 3, stencil_write_mask = 0x0F }
local RASTERIZER = { scissor_test = true, depth_bias = 0.001 }
local RECT = { 1, 1, 6, 6 }

local function assign_all()
  blend(BLEND)
  depth_stencil(DEPTH_STENCIL)
  rasterizer(RASTERIZER)
  viewport { rect = RECT }
  scissor { rect = RECT }
end

local function changed(verb, state, change)
  return function()
    verb(tables.merge(state, change))
  end
end

-- A change, and the most GL calls that it can need. Stencil state may take one call for each face.
local CHANGES = {
  nothing = { assign_all, 0 },
  blend_factors = { changed(blend, BLEND, { color_destination = "One" }), 1 },
  blend_function = { changed(blend, BLEND, { alpha_function = "Subtract" }), 1 },
  blend_factor = { changed(blend_factor, { color = RED }), 1 },
  write_mask = { changed(blend, BLEND, { write = 3, write1 = 3, write2 = 3, write3 = 3 }), 1 },
  depth_function = { changed(depth_stencil, DEPTH_STENCIL, { depth_function = "Less" }), 1 },
  depth_write = { changed(depth_stencil, DEPTH_STENCIL, { depth_write = false }), 1 },
  stencil_operation = { changed(depth_stencil, DEPTH_STENCIL, { stencil_pass = "Invert" }), 2 },
  reference = { changed(reference_stencil, { value = 4 }), 2 },
  cull_mode = { changed(rasterizer, RASTERIZER, { cull = "CullClockwiseFace" }), 1 },
  scissor = { changed(scissor, { rect = probe.WHOLE }), 1 },
  depth_range = { changed(viewport, { rect = RECT, depth_range = { 0, 0.5 } }), 1 },
}

for name, change in pairs(CHANGES) do
  case("change_" .. name, { rule = "device.redundant_state" }, function()
    local layout = "Position:Vector2"
    probe.open("back_buffer")
    vertex_buffer { id = "v", layout = layout, data = vertices(layout, { { -1, 1 }, { 1, 1 }, { -1, -1 } }) }
    bind_vertices { buffers = "v" }
    basic_effect {}
    assign_all()
    draw { count = 1 }
    reset_calls {}
    change[1]()
    draw { count = 1 }
    expect_calls { draws = 1, count = { min = 1, max = 1 + change[2] } }
  end)
end

case("same_clear_twice", { rule = "device.redundant_state" }, function()
  probe.open("back_buffer")
  clear { options = 7, color = RED, depth = 0.5, stencil = 3 }
  reset_calls {}
  clear { options = 7, color = RED, depth = 0.5, stencil = 3 }
  expect_calls { count = 1 }
end)

case("same_target_twice", { rule = { "device.redundant_state", "target.same_binding" } }, function()
  local surface = probe.open("target", { mips = true })
  reset_calls {}
  surface:bind()
  expect_calls { count = 0 }
end)

case("first_clear_is_folded", { rule = "device.redundant_state" }, function()
  clear { options = "Target", color = RED }
  fill {}
  expect_calls { name = "glClear", count = 1 }
end)

case("one_blit_resolves", { rule = "device.redundant_state", needs = "msaa" }, function()
  probe.open("msaa_target")
  reset_calls {}
  set_targets {}
  expect_calls { name = "glBlitFramebuffer", count = 1 }
end)
