local lib = require "lib.display"
local loss = require "lib.loss"
local refused, accepted = lib.refused, lib.accepted

case("ready_at_once", { rule = { "display.create", "target.back_buffer_kept" } }, function()
  device { size = { 16, 12 } }
  clear { color = lib.BACKGROUND }
  target { id = "elsewhere", size = { 4, 4 } }
  set_targets { targets = "elsewhere" }
  display.create {}
  display.read_screen {}
  expect_values { size = { 16, 12 } }
  lib.draw({ 1, 2, 3, 4 }, { color = RED })
  display.text { text = "_", position = { 8, 1 } }
  display.flush_batch {}
  local picture = lib.picture(16, 12)
  picture.fill({ 1, 2, 3, 4 }, RED)
  picture.fill({ 8, 8, 5, 1 }, WHITE)
  picture.expect()
end)

case("needs_hidef", { rule = { "display.create", "display.release" } }, function()
  device { graphics_profile = "Reach" }
  target { id = "kept", size = { 4, 4 } }
  set_targets { targets = "kept" }
  reset_calls {}
  refused("NotSupported", display.create)
  expect_calls { name = "glDeleteTextures", count = 2 }
  expect_state { targets = 1 }
end)

local function make_one_of_each()
  lib.indexed("texture", 2, 2)
  display.chunk { id = "chunk", size = { 1, 1 }, tileset = "texture", tile = { 1, 1 }, tiles = { 0 } }
  display.mesh { id = "mesh", count = 6 }
  display.shader { id = "shader" }
  display.framebuffer { id = "framebuffer", size = { 2, 2 } }
end

-- Every call that takes a handle, with the kind that it wants.
local function uses(handle)
  local box = lib.boxes { 0, 0, 1, 1 }
  return {
    { "texture", display.sprite, { rect = { 0, 0, 8, 8 }, texture = handle } },
    { "texture", display.quad_3d, { right = { 1, 0, 0 }, up = { 0, 1, 0 }, texture = handle } },
    { "texture", display.read_texture, { texture = handle } },
    { "texture", display.edit_palette, { texture = handle, colors = RED } },
    { "texture", display.edit_indices, { texture = handle, indices = { 0 } } },
    { "texture", display.material, { texture = handle } },
    { "texture", display.batch, { boxes = box, texture = handle } },
    { "texture", display.text, { text = " ", tileset = handle, tile = { 1, 1 } } },
    { "texture", display.read_tile, { tileset = handle, tile = { 1, 1 } } },
    { "chunk", display.draw_chunk, { chunk = handle } },
    { "mesh", display.read_mesh, { mesh = handle } },
    { "mesh", display.flush_mesh, { mesh = handle } },
    { "mesh", display.draw_mesh, { mesh = handle } },
    { "shader", display.bind_shader, { shader = handle } },
    { "shader", display.matrix, { shader = handle, role = "Model" } },
    { "shader", display.material, { shader = handle } },
    { "shader", display.uniform, { shader = handle, name = "any", values = 1 } },
    { "shader", display.batch, { boxes = box, shader = handle } },
    { "framebuffer", display.bind_framebuffer, { framebuffer = handle } },
    { "framebuffer", display.read_framebuffer, { framebuffer = handle } },
  }
end

case("bad_handles", { rule = "display.handles" }, function()
  local picture = lib.start(8, 8)
  display.projection { fov_y = 256, near_z = 256, far_z = 2560 }
  display.view { eye = { 0, 0, 5 } }
  make_one_of_each()
  local kinds = { "texture", "chunk", "mesh", "shader", "framebuffer" }
  for _, kind in ipairs(kinds) do
    for _, use in ipairs(uses(kind)) do
      if use[1] ~= kind and not (use[1] == "texture" and kind == "framebuffer") then
        refused("Argument", use[2], use[3], "another kind")
      end
    end
  end
  refused("Argument", display.draw_mesh, {}, "another kind")
  for _, kind in ipairs(kinds) do
    accepted(display.dispose, { handle = kind })
    refused("InvalidOperation", display.dispose, { handle = kind }, "disposed")
    for _, use in ipairs(uses(kind)) do
      refused("InvalidOperation", use[2], use[3], "disposed")
    end
  end
  display.flush {}
  display.flush_batch {}
  picture.expect()
end)

case("built_in_handles_stay", { rule = "display.handles" }, function()
  local picture = lib.start(4, 4)
  for _, which in ipairs { "Unlit", "White", "Test", "Font" } do
    display.builtin { id = which, which = which }
    refused("InvalidOperation", display.dispose, { handle = which }, "built-in")
  end
  accepted(display.dispose)
  lib.draw({ 1, 1, 2, 1 }, { shader = "Unlit", texture = "White", color = GREEN })
  picture.fill({ 1, 1, 2, 1 }, GREEN)
  picture.expect()
end)

case("full_table_and_reused_slot", { rule = "display.handles" }, function()
  local picture = lib.start(4, 4)
  for i = 5, 1022 do
    display.mesh { id = "m" .. i, count = 1 }
  end
  lib.indexed("old", 1, 1)
  local attempts = {
    mesh = { count = 1 },
    shader = {},
    framebuffer = { size = { 1, 1 } },
    texture = { size = { 1, 1 }, data = { 0 } },
    chunk = { size = { 1, 1 }, tile = { 1, 1 }, tiles = { 0 } },
  }
  for _, verb in ipairs { "mesh", "shader", "framebuffer", "texture", "chunk" } do
    attempts[verb].id = "no_" .. verb
    refused("OutOfMemory", display[verb], attempts[verb], "1023")
  end
  display.dispose { handle = "old" }
  local image = lib.indexed("new", 2, 2, { first = 9 })
  refused("InvalidOperation", display.sprite, { rect = { 0, 0, 4, 4 }, texture = "old" }, "disposed")
  refused("InvalidOperation", display.dispose, { handle = "old" }, "disposed")
  display.sprite { rect = { 1, 1, 2, 2 }, texture = "new" }
  display.flush {}
  picture.paint({ 1, 1, 2, 2 }, image)
  picture.expect()
  lib.costs({ name = "glDeleteTextures", count = 6 }, function()
    display.destroy {}
  end)
end)

case("release", { rule = "display.release" }, function()
  lib.start(4, 4)
  make_one_of_each()
  for _, row in ipairs {
    { handle = "chunk", entry_point = "glDeleteBuffers", count = 1 },
    { handle = "mesh", entry_point = "glDeleteBuffers", count = 1 },
    { handle = "texture", entry_point = "glDeleteTextures", count = 2 },
    { handle = "framebuffer", entry_point = "glDeleteTextures", count = 1 },
    { handle = "shader", entry_point = "glDeleteProgram", count = 1 },
  } do
    lib.costs({ name = row.entry_point, count = row.count }, function()
      display.dispose { handle = row.handle }
    end)
  end
  lib.costs({ name = "glDeleteTextures", count = 1 }, function()
    refused("Argument", display.texture, { id = "short", size = { 2, 2 }, data = { 0 } })
  end)
  for _, number in ipairs { 0, 5 } do
    display.global_palette { number = number, colors = RED }
    display.texture { id = "p" .. number, format = "Palette", global_palette = number, size = { 1, 1 }, data = { 0 } }
  end
  display.framebuffer { id = "bound", size = { 1, 1 } }
  display.bind_framebuffer { framebuffer = "bound" }
  -- White, the checkerboard, the font and its palette, two more with their palettes, and the framebuffer.
  lib.costs({ name = "glDeleteTextures", count = 9 }, function()
    display.destroy {}
  end)
  expect_calls { name = "glDeleteProgram", count = 1 }
  accepted(present)
  accepted(display.destroy)
end)

for flags = 0, 7 do
  local cull, depth, blend = flags & 1 ~= 0, flags & 2 ~= 0, flags & 4 ~= 0
  local name = "state" .. (cull and "_cull" or "") .. (depth and "_depth" or "") .. (blend and "_blend" or "")
  case(name, { rule = "display.state" }, function()
    local picture = lib.start(16, 4)
    display.state { flags = 7 - flags }
    lib.draw({ 0, 0, 1, 1, z = -0.75 }, { color = lib.BACKGROUND })
    display.state { flags = flags }
    refused("ArgumentOutOfRange", display.state, { flags = 8 })
    local function draw(rect, color, visible)
      lib.draw(rect, { color = color })
      if visible then
        picture.paint(rect, lib.solid(color), not blend)
      end
    end
    draw({ 0, 1, 2, 3 }, RED, true)
    draw({ 4, 1, -2, 3 }, GREEN, not cull)
    draw({ 5, 0, 3, 3, z = 0.5 }, BLUE, true)
    draw({ 5, 0, 1, 3, z = 0.25 }, YELLOW, not depth)
    draw({ 6, 0, 1, 3, z = 0.5 }, CYAN, true)
    draw({ 9, 0, 2, 4 }, { 200, 100, 50, 102 }, true)
    draw({ 12, 0, 1, 4, z = 0.5 }, { 9, 8, 7, 0 }, true)
    draw({ 12, 0, 1, 2 }, MAGENTA, blend or not depth)
    draw({ 14, 0, 1, 4, z = 0.5 }, { 9, 8, 7, 1 }, true)
    draw({ 14, 0, 1, 2 }, MAGENTA, not depth)
    picture.expect(blend and lib.BLENDING or nil)
  end)
end

case("overrides_device_state", { rule = "display.state" }, function()
  local picture = lib.start(8, 8)
  local image = lib.indexed("t", 2, 2)
  clear { options = "DepthBuffer", depth = 0 }
  blend { write = "None" }
  rasterizer { scissor_test = true }
  scissor { rect = { 0, 0, 1, 1 } }
  lib.draw({ 0, 0, 8, 8, uv = { -0.5, -0.5, 1.5, 1.5 } }, { texture = "t" })
  picture.paint({ 0, 0, 8, 8 }, image)
  picture.expect()
end)

for _, console in ipairs { "None", "Psp" } do
  case("context_loss_" .. console:lower(), { rule = "display.context_loss" }, function()
    lib.start(24, 12)
    display.preview { console = console }
    local tiles, image = lib.indexed("tiles", 4, 2), lib.indexed("image", 3, 2, { first = 40 })
    display.chunk { id = "map", size = { 3, 1 }, tileset = "tiles", tile = { 2, 2 }, tiles = { 1, 0, 1 } }
    display.global_palette { colors = { RED, GREEN } }
    display.texture { id = "shared", format = "Palette", size = { 2, 1 }, data = { 1, 0 } }
    display.mesh { id = "mesh", vertices = lib.vertices(lib.rect_face { 0, 4, 2, 2 }) }
    display.flush_mesh { mesh = "mesh" }
    display.shader { id = "flat", fragment = "uniform vec4 ink; vec4 ezd_fragment(vec2 uv) { return ink; }" }
    display.uniform { shader = "flat", name = "ink", values = { 0, 1, 1, 1 } }
    display.bind_shader { shader = "flat" }
    display.screen { mode = "FixedSize", size = { 12, 12 }, background = BLUE }
    local function frame()
      display.bind_screen {}
      display.clear { color = lib.BACKGROUND }
      display.draw_chunk { chunk = "map", position = { 1, 0 } }
      display.sprite { rect = { 8, 1, 3, 2 }, texture = "image" }
      display.sprite { rect = { 3, 3, 2, 1 }, texture = "shared" }
      display.flush {}
      display.draw_mesh { mesh = "mesh" }
      display.text { text = "_", position = { 2, 3 }, color = YELLOW }
      display.flush_batch {}
      display.unbind_screen {}
      display.render_screen {}
    end
    local function expect_frame()
      local screen, picture = lib.picture(12, 12), lib.picture(24, 12, BLUE)
      screen.paint({ 1, 0, 6, 2 }, lib.tilemap(tiles, { 2, 2 }, 3, { 1, 0, 1 }))
      screen.paint({ 8, 1, 3, 2 }, image)
      screen.fill({ 3, 3, 1, 1 }, GREEN)
      screen.fill({ 4, 3, 1, 1 }, RED)
      screen.fill({ 0, 4, 2, 2 }, CYAN)
      screen.fill({ 2, 10, 5, 1 }, YELLOW)
      picture.paint({ 6, 0, 12, 12 }, screen)
      frame()
      picture.expect()
    end
    expect_frame()
    loss.cycle(function()
      display.edit_palette { texture = "tiles", first = 3, colors = MAGENTA }
      display.edit_indices { texture = "image", first = 1, indices = { 77 } }
      tiles.colors[3], image.indices[1] = MAGENTA, 77
      lib.costs({ count = 0 }, frame)
      image = lib.indexed("made_meanwhile", 3, 2, { first = 90 })
      display.edit_indices { texture = "image", indices = { 90, 91, 92, 93, 94, 95 } }
    end)
    expect_frame()
    display.sprite { rect = { 0, 0, 24, 12 }, texture = "made_meanwhile" }
    display.flush {}
    local picture = lib.picture(24, 12)
    picture.paint({ 0, 0, 24, 12 }, image)
    picture.expect()
  end)
end
